//go:build !linux

package local

import "syscall"

// apart leaves a server within reach of the terminal's Ctrl-C, since nothing else here would
// end one that outlived this process.
func apart() *syscall.SysProcAttr { return nil }
