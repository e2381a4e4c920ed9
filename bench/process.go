package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/prometheus/procfs"
)

// A process is a server that the command has started.
type process struct {
	cmd      *exec.Cmd
	proc     procfs.Proc
	host     string    // with its port
	profiler *profiler // nil unless one is wanted
}

// launch starts a server, and reads its port from the first line that it prints.
func launch(cmd *exec.Cmd, port *regexp.Regexp) (*process, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd}
	line, _ := bufio.NewReader(out).ReadString('\n')
	found := port.FindStringSubmatch(line)
	if p.proc, err = procfs.NewProc(cmd.Process.Pid); err != nil || found == nil {
		p.kill()
		return nil, errors.Join(fmt.Errorf("%s did not start, and printed %q", cmd.Path, line), err)
	}
	p.host = "127.0.0.1:" + found[1]
	return p, nil
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended by itself
	_ = p.cmd.Wait()         // which reports the kill
}

// A usage is what a process has taken so far.
type usage struct {
	cpu      time.Duration
	resident int // bytes
}

func (p *process) usage() (usage, error) {
	stat, err := p.proc.Stat()
	return usage{time.Duration(stat.CPUTime() * float64(time.Second)), stat.ResidentMemory()}, err
}

// rate returns how many things work counts for each second of the process's processor time.
func (p *process) rate(work func() (int, error)) (float64, error) {
	before, err := p.usage()
	if err != nil {
		return 0, err
	}
	count, failed := work()
	after, err := p.usage()
	return float64(count) / (after.cpu - before.cpu).Seconds(), errors.Join(failed, err)
}
