//go:build !linux

package direct

func offer(int, []byte, bool) int { return 0 }
