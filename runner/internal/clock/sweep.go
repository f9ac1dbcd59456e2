package clock

import "slices"

// maxRetained bounds the variables that are out of use but still bear on the total stall.
const maxRetained = 16

// Sweep drops the variables that no time in use refers to, which keeps long chains linear.
func (c *Clock) Sweep(inUse []Time) {
	c.sweeps++
	for _, t := range inUse {
		t.base.mark = c.sweeps
	}
	var retained []*variable
	for i := len(c.variables) - 1; i >= 0; i-- {
		if v := c.variables[i]; v.mark != c.sweeps && !c.drop(v) && v != c.present.base {
			retained = append(retained, v)
		}
	}
	for _, v := range retained[min(maxRetained, len(retained)):] {
		c.pin(v)
	}
}

// drop removes v if that changes no answer. The least stall wants a variable of positive weight as
// early as it can be, so if one bound always decides that, the variable can be replaced by the bound.
func (c *Clock) drop(v *variable) bool {
	if v == c.present.base && v.weight <= 0 {
		return false
	}
	if v.weight == 0 {
		c.remove(v)
		return true
	}
	for _, u := range slices.Backward(c.variables) {
		if u != v && c.decides(u, v) {
			c.replace(v, c.bound(u, v))
			return true
		}
	}
	return false
}

// gapTowards is the gap between v and u on the side towards which a weight pushes v.
func (c *Clock) gapTowards(weight int64, v, u *variable) int64 {
	if weight > 0 {
		return c.gaps[v.slot][u.slot]
	}
	return c.gaps[u.slot][v.slot]
}

// decides reports whether the bound that u puts on v implies all others on that side.
func (c *Clock) decides(u, v *variable) bool {
	direct := c.gapTowards(v.weight, v, u)
	return direct != unknown && !slices.ContainsFunc(c.variables, func(w *variable) bool {
		return w != v && c.gapTowards(v.weight, v, w) > sum(direct, c.gapTowards(v.weight, u, w))
	})
}

// bound is the time at which u stops v.
func (c *Clock) bound(u, v *variable) Time {
	if v.weight > 0 {
		return Time{u, c.gaps[v.slot][u.slot]}
	}
	return Time{u, -c.gaps[u.slot][v.slot]}
}

// pin ties v to a bound that it meets when the stall is least. That loses the other possibilities.
func (c *Clock) pin(v *variable) {
	for _, u := range c.variables {
		if u == v || c.gapTowards(v.weight, v, u) == unknown {
			continue
		}
		self, bound := Time{base: v}, c.bound(u, v)
		if equal := []Fact{{self, bound}, {bound, self}}; c.StallIf(equal...) == c.stall {
			c.Assume(equal...)
			c.replace(v, bound)
			c.inexact = true
			return
		}
	}
}

func (c *Clock) replace(v *variable, with Time) {
	with.base.weight += v.weight
	c.constant += v.weight * with.offset
	if c.present.base == v {
		c.present = with.Add(c.present.offset)
	}
	c.remove(v)
}

func (c *Clock) remove(v *variable) {
	i := slices.Index(c.variables, v)
	c.variables = slices.Delete(c.variables, i, i+1)
	c.free = append(c.free, v.slot)
}

// Describe emits numbers that are the same for two clocks only if they answer alike, up to the stall
// already spent, every question about the given times and later readings.
func (c *Clock) Describe(times []Time, emit func(int64)) {
	// A variable is measured from the first time that refers to it, so offsets do not show as such.
	var order []Time
	place := func(t Time) int {
		i := slices.IndexFunc(order, func(known Time) bool { return known.base == t.base })
		if i < 0 {
			i, order = len(order), append(order, t)
		}
		return i
	}
	for _, t := range append(slices.Clip(times), c.present) {
		i := place(t)
		emit(int64(i))
		emit(t.offset - order[i].offset)
	}
	for _, v := range c.variables {
		place(Time{base: v})
	}
	for _, a := range order {
		emit(a.base.weight)
		for _, b := range order {
			emit(sum(c.gaps[a.base.slot][b.base.slot], a.offset-b.offset))
		}
	}
}
