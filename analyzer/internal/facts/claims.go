package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Claim is a write to shared state that a run has tested on its way to a pause: a busy flag, a lock or a reservation.
type Claim struct {
	Test  Step // empty where the write marks the item that a search has found
	Write Step
}

// MaxClaims is how many claims are worth telling apart. A run with that many is taken to be guarded.
const MaxClaims = 32

// Claims lists the claims that are made by the time that a pause lets other code run. It stops once it has MaxClaims.
func (f *Facts) Claims(run *Run, pause Step) (claims []Claim) {
	tested := f.Checked(run, pause)
	for _, write := range run.Before(pause) {
		if len(claims) >= MaxClaims {
			return claims
		}
		if write.Does != Write || write.Place.IsAnewIn(run.Frame) || !write.Reaches(pause) {
			continue
		}
		if marksFound(write) {
			claims = append(claims, Claim{Write: write})
		}
		for _, read := range slices.Concat(tested, f.Tested(run, write)) {
			if read.Place.Overlaps(write.Place) &&
				(write.Change != Append || read.Precedes(write) || write.Frame == read.Frame && !f.NeedsEnough(run, pause, read.Node)) {
				claims = append(claims, Claim{read, write})
			}
		}
	}
	// `this.running = work()` takes effect before the awaits inside work do, and before its `then`.
	for _, write := range run.After(pause) {
		if write.Does != Write || write.Fork == pause.Fork && pause.Does != Invoke || write.Place.IsAnewIn(run.Frame) {
			continue
		}
		for _, read := range tested {
			if read.Place.Overlaps(write.Place) {
				claims = append(claims, Claim{read, write})
			}
		}
	}
	return claims
}

// NeedsEnough reports whether a step runs only once a count is high enough, which it then is for later calls too.
func (f *Facts) NeedsEnough(run *Run, step Step, count Node) bool {
	return slices.ContainsFunc(f.Guards(step.Expr, run.Frame), func(guard Guard) bool {
		return guard.Child(0) == count && (guard.Holds && strings.HasPrefix(guard.Op(), ">") || !guard.Holds && strings.HasPrefix(guard.Op(), "<"))
	})
}

// marksFound reports whether a write changes the very property by which `find` has picked an item.
func marksFound(write Step) bool {
	target := write.Child(0)
	search := Original(write.With(target.Child(0)))
	return target.Kind() == syntax.Member && search.Method() == "find" && NamesProperty(Written(search.Arg(0)).Body(), target.Name())
}
