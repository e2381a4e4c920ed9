//go:build !unix

package localpg

import (
	"errors"
	"syscall"
)

func apart() *syscall.SysProcAttr { return nil }

func handOver(string) error { return errors.New("running a local PostgreSQL needs a Unix system") }
