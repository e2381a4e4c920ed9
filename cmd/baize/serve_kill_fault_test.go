package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"testing"
)

// A fault breaks the disk for one process, and returns how to mend it. They need Linux.
type fault struct {
	name  string
	begin func(t *testing.T, pid int) (mend func())
}

var faults = []fault{
	{"a full disk", failing("pwrite64:error=ENOSPC")},
	{"files that cannot grow", limitFiles},
	{"a failing fsync", failing("fsync,fdatasync:error=EIO")},
	{"an fsync that fails every other time", failing("fsync,fdatasync:error=EIO:when=1+2")},
}

// failing has strace fail some system calls.
func failing(calls string) func(*testing.T, int) func() {
	return func(t *testing.T, pid int) func() {
		strace := exec.CommandContext(t.Context(), "strace", "-qq", "--follow-forks", "--output", os.DevNull,
			"--trace", "pwrite64,fsync,fdatasync", "--inject", calls, "--attach", fmt.Sprint(pid))
		strace.Stderr = t.Output()
		if err := strace.Start(); err != nil {
			t.Fatal(err)
		}
		mend := sync.OnceFunc(func() {
			_ = strace.Process.Signal(os.Interrupt) // unless it has ended with the server
			_ = strace.Wait()
		})
		t.Cleanup(mend)
		return mend
	}
}

// limitFiles has writes stop at some byte, which tears the one that crosses it.
func limitFiles(t *testing.T, pid int) func() {
	limit := func(size any) error {
		return exec.Command("prlimit", fmt.Sprint("--pid=", pid), fmt.Sprint("--fsize=", size, ":")).Run()
	}
	if err := limit(rand.N(2 << 20)); err != nil {
		t.Fatal(err)
	}
	return func() {
		if err := limit("unlimited"); err != nil {
			t.Error(err)
		}
	}
}
