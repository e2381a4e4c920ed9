package direct

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// offer returns how much of p a socket takes without waiting, which after an error is none.
func offer(fd int, p []byte, last bool) int {
	flags := uintptr(unix.MSG_NOSIGNAL)
	if last {
		flags |= unix.MSG_MORE
	}
	sent, _, _ := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), flags, 0, 0)
	return max(int(sent), 0)
}
