package confirm

import (
	"slices"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// mostStarts is how many of a finding's main files are tried, and how many of its entries.
const mostStarts = 3

// start is a file to run, and perhaps a function to call.
type start struct {
	main    string
	entry   *finding.Entry
	signal  string // to send to the program
	failure bool   // of something that stands in
}

// way is a way into the code.
type way struct {
	start
	furnish evidence.Lack
}

// ways is a queue of the ways to try, in order of how much they assume.
type ways struct {
	all   []way
	taken int
}

func newWays(f finding.Finding) *ways {
	mains, entries := f.Probe.Mains, f.Probe.Entries
	if len(mains) == 0 && len(entries) == 0 {
		mains = []string{f.File}
	}
	w := &ways{}
	for _, main := range mains[:min(len(mains), mostStarts)] {
		w.all = append(w.all, way{start: start{main: main}})
		if f.Probe.Signal != "" {
			w.all = append(w.all, way{start: start{main: main, signal: f.Probe.Signal}})
		}
		if f.Probe.Failure {
			w.all = append(w.all, way{start: start{main: main, failure: true}})
		}
	}
	for _, entry := range entries[:min(len(entries), mostStarts)] {
		w.all = append(w.all, way{start: start{main: entry.File, entry: &entry}})
		if f.Probe.Failure {
			w.all = append(w.all, way{start: start{main: entry.File, entry: &entry, failure: true}})
		}
	}
	return w
}

func (w *ways) more() bool { return w.taken < len(w.all) }

func (w *ways) next() way {
	w.taken++
	return w.all[w.taken-1]
}

// furnish adds the ways that make up what the runs of one lacked. They come before the next start. But
// a program that is too large to load whole rests on stubs already, and takes far longer than a direct
// call, so its ways come last. So do those that prepare a call, as most options are left out on purpose.
// Input is made up only while some of the marks have not been reached.
func (w *ways) furnish(tried way, runs []*evidence.Run, marks int) {
	var lacks evidence.Lack
	isAbridged := false
	for _, run := range runs {
		lacks, isAbridged = lacks|run.Lacks, isAbridged || run.Abridged
	}
	if countReached(runs) == marks {
		lacks &^= evidence.LacksInput
	}
	at := w.taken
	for at < len(w.all) && (w.all[at].start == tried.start || isAbridged && tried.entry == nil) {
		at++
	}
	for _, kind := range []evidence.Lack{evidence.LacksGlobals, evidence.LacksFiles, evidence.LacksSettings, evidence.LacksInput} {
		if more := (way{tried.start, tried.furnish | kind&lacks}); !slices.Contains(w.all, more) {
			w.all, at = slices.Insert(w.all, at, more), at+1
		}
	}
	if more := (way{tried.start, tried.furnish | evidence.LacksPreparation&lacks}); !slices.Contains(w.all, more) {
		w.all = append(w.all, more)
	}
}

// countReached is how many of the marks some run got to.
func countReached(runs []*evidence.Run) int {
	reached := map[int]bool{}
	for _, run := range runs {
		for event := range run.Each(evidence.Is(evidence.Reached)) {
			reached[event.Mark] = true
		}
		for _, stretch := range run.Stretches {
			reached[stretch.Mark] = true
		}
	}
	return len(reached)
}
