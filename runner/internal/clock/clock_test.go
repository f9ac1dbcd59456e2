package clock

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The reference keeps every way of spreading this much stall over the readings.
const limit = 5

type timing struct {
	readings []int64
	present  int64
	stall    int
}

// pair is a clock beside the timings that it stands for.
type pair struct {
	*rand.Rand
	clock    *Clock
	readings []Time
	inUse    []int
	timings  []timing
}

func (p *pair) spread(most func(timing) int, move func(t timing, ms int) timing) {
	var next []timing
	for _, t := range p.timings {
		for ms := range most(t) + 1 {
			next = append(next, move(t, ms))
		}
	}
	p.timings = next
}

func (p *pair) read() {
	p.inUse, p.readings = append(p.inUse, len(p.readings)), append(p.readings, p.clock.Read())
	p.spread(func(t timing) int { return limit - t.stall }, func(t timing, ms int) timing {
		now := t.present + int64(ms)
		return timing{append(slices.Clip(t.readings), now), now, t.stall + ms}
	})
}

func (p *pair) work() {
	least, slack := p.Int64N(3), p.IntN(2)
	p.clock.Work(least, least+int64(slack))
	p.spread(func(timing) int { return slack }, func(t timing, ms int) timing {
		return timing{t.readings, t.present + least + int64(ms), t.stall}
	})
}

// assume checks the stall of a fact, and then assumes it if it is within the limit.
func (p *pair) assume(t *testing.T, f Fact, holds func(timing) bool) bool {
	agreeing := slices.DeleteFunc(slices.Clone(p.timings), func(t timing) bool { return !holds(t) })
	want := limit + 1
	for _, t := range agreeing {
		want = min(want, t.stall)
	}
	if got := min(p.clock.StallIf(f), limit+1); got != want {
		t.Fatalf("the stall is %d, want %d", got, want)
	}
	if want <= limit {
		p.clock.Assume(f)
		p.timings = agreeing
	}
	return want <= limit
}

func (p *pair) pick() int { return p.inUse[p.IntN(len(p.inUse))] }

func (p *pair) compare(t *testing.T) {
	a, b, gap := p.pick(), p.pick(), p.Int64N(9)-4
	p.assume(t, Fact{p.readings[a].Add(gap), p.readings[b]}, func(t timing) bool { return t.readings[a]+gap <= t.readings[b] })
}

func (p *pair) sleep(t *testing.T) {
	a, delay := p.pick(), p.Int64N(8)
	due := p.readings[a].Add(delay)
	if p.assume(t, Fact{p.clock.Present(), due}, func(t timing) bool { return t.present <= t.readings[a]+delay }) {
		p.clock.SleepUntil(due)
		for i, t := range p.timings {
			p.timings[i].present = t.readings[a] + delay
		}
	}
	p.read()
}

func (p *pair) forget() {
	i := p.IntN(len(p.inUse))
	p.inUse = slices.Delete(p.inUse, i, i+1)
	var times []Time
	for _, i := range p.inUse {
		times = append(times, p.readings[i])
	}
	p.clock.Sweep(times)
	p.read()
}

func TestStallAgreesWithEnumeration(t *testing.T) {
	for seed := range uint64(200) {
		p := &pair{Rand: rand.New(rand.NewPCG(seed, 0)), clock: New(), timings: []timing{{}}}
		for p.read(); len(p.readings) < 9 && len(p.timings) < 20_000; {
			compare := func() { p.compare(t) }
			[]func(){p.read, p.work, p.forget, func() { p.sleep(t) }, compare, compare, compare}[p.IntN(7)]()
		}
	}
}

func TestChainKeepsFewVariables(t *testing.T) {
	c := New()
	for range 1000 {
		due := c.Read().Add(1)
		c.Sweep([]Time{due})
		c.SleepUntil(due)
	}
	if len(c.variables) > 2 || c.Stall() != 0 || !c.Exact() {
		t.Errorf("%d variables, stall %d", len(c.variables), c.Stall())
	}
}

func TestFullClockSaysSo(t *testing.T) {
	c := New()
	for range maxVariables {
		c.Read()
	}
	if c.Exact() {
		t.Error("a reading was dropped, yet the clock claims to be exact")
	}
}
