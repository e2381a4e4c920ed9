package local

import "syscall"

// apart keeps the terminal's Ctrl-C from a server, so that all can be stopped in order, and
// ends the server if this process dies first.
func apart() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
