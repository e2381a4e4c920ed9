//go:build unix

package localpg

import (
	"os"
	"os/user"
	"strconv"
	"sync"
	"syscall"
)

// nobody is who runs the server in root's place. It is nil for anyone else.
var nobody = sync.OnceValue(func() *syscall.Credential {
	if os.Geteuid() != 0 {
		return nil
	}
	id := uint64(65534)
	if u, err := user.Lookup("nobody"); err == nil {
		if n, err := strconv.ParseUint(u.Uid, 10, 32); err == nil {
			id = n
		}
	}
	return &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
})

// apart runs a program as the server's user, and out of reach of the terminal's Ctrl-C.
func apart() *syscall.SysProcAttr { return &syscall.SysProcAttr{Credential: nobody(), Setpgid: true} }

// handOver gives a file to the server's user.
func handOver(path string) error {
	if to := nobody(); to != nil {
		return os.Chown(path, int(to.Uid), int(to.Gid))
	}
	return nil
}
