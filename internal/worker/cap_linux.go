//go:build !race

package worker

import "syscall"

// capMemory uses RLIMIT_DATA because Go cannot start under a tight RLIMIT_AS.
func capMemory(bytes int64) {
	// This fails only when a lower limit is already in force.
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: uint64(bytes), Max: uint64(bytes)})
}
