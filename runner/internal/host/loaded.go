package host

// Loaded counts the embedded scripts that have run, which is most of what a short execution costs.
func (r *Realm) Loaded() int { return len(r.modules) }
