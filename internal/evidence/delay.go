package evidence

import (
	"fmt"
	"slices"
)

// Overdue returns work that was due by a time and so was kept waiting, or nil.
// I/O has no due time: it can complete at any moment.
func Overdue(waiting []*Waiter, byMs float64) *Waiter {
	i := slices.IndexFunc(waiting, func(w *Waiter) bool {
		return w.Queue == "timer" && w.DueMs <= byMs || w.Queue == "io" || w.Queue == "immediate"
	})
	if i < 0 {
		return nil
	}
	return waiting[i]
}

// Name is what to call a waiter in a sentence.
func (w *Waiter) Name() string { return "the " + w.API + " callback" }

// Duration puts virtual milliseconds in words.
func Duration(ms float64) string {
	if ms >= 10_000 {
		return fmt.Sprintf("%.0f s", ms/1000)
	}
	return fmt.Sprintf("%.0f ms", ms)
}
