package local

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// patience bounds a start or a stop.
const patience = time.Minute

// A Process is a server that can be stopped, and started again at the same address.
type Process struct {
	Log string // the file with all that it has printed

	addr, ready string // where it answers, and the path that says when it can be used
	args, env   []string
	cmd         *exec.Cmd
	ended       chan struct{}
}

// URL returns where the server answers HTTP.
func (p *Process) URL() string { return "http://" + p.addr }

// PID returns the id of the latest run.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal to the latest run.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Ended is closed when the latest run has ended.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Start returns when the server is ready.
func (p *Process) Start(ctx context.Context) error {
	// Or else another server's answer would pass for this one's.
	if err := vacant(p.addr); err != nil {
		return err
	}
	log, err := os.OpenFile(p.Log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd, ended := exec.Command(p.args[0], p.args[1:]...), make(chan struct{})
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(), p.env...), log, log, apart()
	if err := cmd.Start(); err != nil {
		return err
	}
	p.cmd, p.ended = cmd, ended
	go func() {
		_ = cmd.Wait() // ProcessState has the outcome
		close(ended)
	}()

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !p.Ready(ctx) {
		select {
		case <-ended:
			return p.failure(cmd.ProcessState)
		case <-ctx.Done():
			return p.failure(context.Cause(ctx))
		case <-time.After(50 * time.Millisecond):
		}
	}
	return nil
}

// Ready reports whether the server says that it can be used.
func (p *Process) Ready(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.URL()+p.ready, nil)
	if err != nil {
		return false
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Stop signals the server, if it is running, and waits for it to end. Unless the signal is
// [os.Kill], it must end in time and with success.
func (p *Process) Stop(signal os.Signal) error {
	if p.cmd == nil || errors.Is(p.Signal(signal), os.ErrProcessDone) {
		return nil
	}
	// SIGQUIT has a Go program log what it is stuck on.
	defer time.AfterFunc(patience, func() { _ = p.Signal(syscall.SIGQUIT) }).Stop()
	if <-p.ended; signal != os.Kill && !p.cmd.ProcessState.Success() {
		return p.failure(p.cmd.ProcessState)
	}
	return nil
}

// failure quotes the last line of the log, where a server gives its reason.
func (p *Process) failure(what any) error {
	log, _ := os.ReadFile(p.Log) // the error is of use without it
	log = bytes.TrimSpace(log)
	return fmt.Errorf("%v; %s ends with: %s", what, p.Log, log[bytes.LastIndexByte(log, '\n')+1:])
}
