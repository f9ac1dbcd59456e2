// Package clock is a clock whose readings are unknowns.
//
// A process can stall anywhere, so a reading is a variable that is only known not to precede the one
// before it. The loop compares readings, and each answer becomes a difference constraint. The clock
// tells the least total stall that satisfies them all. Time is in whole milliseconds, as in libuv.
package clock

import "math"

// Never is the stall of constraints that contradict each other.
const Never = math.MaxInt32

// maxVariables bounds the table of differences, which is quadratic in size.
const maxVariables = 512

// Time is a reading plus a known offset. The zero Time is no time at all.
type Time struct {
	base   *variable
	offset int64
}

// Add returns the time ms later.
func (t Time) Add(ms int64) Time { return Time{t.base, t.offset + ms} }

// IsZero reports whether t is no time at all.
func (t Time) IsZero() bool { return t.base == nil }

// Fact says that Early is no later than Late.
type Fact struct{ Early, Late Time }

// Not returns the opposite fact.
func (f Fact) Not() Fact { return Fact{f.Late.Add(1), f.Early} }

type variable struct {
	slot   int   // its row and column in the table
	weight int64 // its coefficient in the total stall
	mark   int   // the last sweep that found it in use
}

// Clock holds what is known about the readings of one process.
type Clock struct {
	variables []*variable // oldest first
	gaps      table
	free      []int // slots to use again
	present   Time  // no later reading precedes it
	constant  int64 // the total stall is this plus the weighted sum of the variables
	stall     int
	sweeps    int
	inexact   bool
}

// New returns a clock that has not stalled.
func New() *Clock {
	c := &Clock{}
	c.present = Time{base: c.allocate()}
	return c
}

// Present is the earliest time that the next reading can give.
func (c *Clock) Present() Time { return c.present }

// Stall is the least total stall that agrees with all that has been assumed.
func (c *Clock) Stall() int { return c.stall }

// Exact reports whether the clock has never had to drop a possibility for lack of room.
func (c *Clock) Exact() bool { return !c.inexact }

// Full reports whether the next reading would find no room, unless Sweep makes some.
func (c *Clock) Full() bool { return len(c.variables) >= maxVariables }

// Read returns a new reading. Whatever lies between it and the present is stall.
func (c *Clock) Read() Time {
	before := c.present
	if c.step() {
		c.present.base.weight++
		before.base.weight--
		c.constant -= before.offset
	}
	return c.present
}

// Work lets between least and most milliseconds pass, none of which is stall.
func (c *Clock) Work(least, most int64) {
	c.present = c.present.Add(least)
	if before := c.present; most > least && c.step() {
		c.gaps.tighten(c.slots(), edgeOf(Fact{c.present, before.Add(most - least)}))
	}
}

// SleepUntil moves the present to t without stall. The caller knows that t has not passed.
func (c *Clock) SleepUntil(t Time) { c.present = t }

// Implies reports whether f holds however much the process stalls.
func (c *Clock) Implies(f Fact) bool { return c.gaps.implies(edgeOf(f)) }

// Assume adds facts for which StallIf is less than Never.
func (c *Clock) Assume(facts ...Fact) {
	c.stall = c.StallIf(facts...)
	for _, f := range facts {
		if !c.Implies(f) {
			c.gaps.tighten(c.slots(), edgeOf(f))
		}
	}
}

// step makes the present a new variable that does not precede the old present.
func (c *Clock) step() bool {
	if c.Full() {
		c.inexact = true
		return false
	}
	before, v := c.present, c.allocate()
	for _, other := range c.variables {
		if other != v {
			c.gaps[v.slot][other.slot] = sum(before.offset, c.gaps[before.base.slot][other.slot])
		}
	}
	c.present = Time{base: v}
	return true
}

func (c *Clock) allocate() *variable {
	v := &variable{slot: len(c.variables)}
	if last := len(c.free) - 1; last >= 0 {
		v.slot, c.free = c.free[last], c.free[:last]
	} else if v.slot == len(c.gaps) {
		c.gaps = c.gaps.grown()
	}
	c.variables = append(c.variables, v)
	for _, other := range c.variables {
		c.gaps[v.slot][other.slot], c.gaps[other.slot][v.slot] = unknown, unknown
	}
	c.gaps[v.slot][v.slot] = 0
	return v
}

func (c *Clock) slots() []int {
	slots := make([]int, len(c.variables))
	for i, v := range c.variables {
		slots[i] = v.slot
	}
	return slots
}
