package evidence

// Stale is a read whose value was changed before the reader acted on it.
type Stale struct {
	Read     *Event
	Outdated *Event
	Write    *Event // the one that changed it
}

// StaleReads returns the reads that a write in a later callback overtook.
func (r *Run) StaleReads() (stale []Stale) {
	for outdated := range r.Each(Is(Outdated)) {
		read, write := r.Hit(outdated.Hit), r.First(Is(Left).In(outdated.Subject))
		if read != nil && write != nil && write.Step != read.Step {
			stale = append(stale, Stale{read, outdated, write})
		}
	}
	return stale
}

// InFlight reports whether the callback in which effect happened stems from work that had been
// started, and had not finished, at an earlier event.
func (r *Run) InFlight(effect, at *Event) bool {
	if effect.Task == at.Task {
		return effect.Step > at.Step
	}
	for task := effect.Task; task > at.Task; {
		ran := r.First(Is(Ran).And(func(e *Event) bool { return e.Task == task }))
		if ran == nil {
			return false
		}
		scheduled := r.First(Is(Scheduled).Of(ran.Subject))
		if scheduled == nil {
			return false
		}
		// A stream starts its I/O a tick after it is made.
		if scheduled.Index < at.Index || scheduled.Task == at.Task && scheduled.Queue == "io" && scheduled.Place.File == "" {
			return true
		}
		task = scheduled.Task
	}
	return false
}
