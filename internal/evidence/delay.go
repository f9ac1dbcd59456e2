package evidence

import (
	"cmp"
	"fmt"
	"slices"
)

// Overdue returns work that was due by a time and so was kept waiting, or nil. Of several it picks the
// timer due last, which is the surest to be still waiting in a real run. I/O can complete at any moment.
func Overdue(waiting []*Waiter, byMs float64) *Waiter {
	due := slices.DeleteFunc(slices.Clone(waiting), func(w *Waiter) bool {
		return w.Queue != "io" && w.Queue != "immediate" && (w.Queue != "timer" || w.DueMs > byMs)
	})
	if len(due) == 0 {
		return nil
	}
	return slices.MaxFunc(due, func(a, b *Waiter) int { return cmp.Compare(a.DueMs, b.DueMs) })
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
