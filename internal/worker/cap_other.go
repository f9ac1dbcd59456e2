//go:build !linux || race

package worker

// capMemory leaves the cap to the monitor: other systems do not apply RLIMIT_DATA to mapped
// memory, and the race detector maps far more than any cap.
func capMemory(int64) {}
