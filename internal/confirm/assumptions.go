package confirm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// wording has a sentence for each kind of thing that the driver makes up.
var wording = map[string]string{
	"call":       "%s is called directly, with made-up arguments",
	"maker":      "it is set up by calling %s, with made-up arguments",
	"flag":       "a stub's %s is true",
	"ending":     "a stub emits %s once it has had its inputs",
	"test":       "the values that stubs stand for are such that %s",
	"alive":      "other work keeps the process running",
	"option":     "the options have a made-up value for %s",
	"again":      "the function is called again, with the same arguments and with others",
	"package":    "stubs that call back and settle on a later turn stand in for %s",
	"dropIn":     "Node's own API stands in for %s",
	"runner":     "a stand-in for the test runner runs the tests in turn, and its mocks and fake timers do nothing",
	"compiled":   "the TypeScript is compiled to CommonJS, which gives it %s",
	"unthrown":   "a function that threw when a stub called it does not throw with the real package",
	"file":       "stub contents stand in for the missing %s",
	"absent":     "there is no %s",
	"crowded":    "another child process ends at the same moment",
	"variable":   "the environment has a stub value for %s",
	"peer":       "a stub server answers at %s",
	"command":    "running %s prints a line and succeeds",
	"noisy":      "running %s prints a line and a warning",
	"failing":    "running %s prints an error and fails",
	"chatty":     "running %s prints more than a pipe holds",
	"daemon":     "%s keeps running",
	"arguments":  "it is started with the arguments: %s",
	"options":    "it is started with the options: %s",
	"input":      "its standard input has made-up text",
	"overlooked": "what is not modelled makes no difference: %s",
	"worker":     "it runs as a %s",
	"parent":     "a parent process forked this one, and sends it made-up messages",
	"bystander":  "the process has other work: a timer falls due meanwhile",
	"slowCall":   "the blocking call takes a few milliseconds",
	"outlive":    "the process outlives its uncaught exception, so that the waiting callbacks can run",
	"failure":    "%s fails",
	"thrown":     "some other code throws an error that nothing catches",
	"abandoned":  "some other code rejects a promise that nothing handles",
	"reject":     "the promise rejects",
	"slow":       "one answer from a stub is slow",
}

// outcomeOf says how a test in a file's text has to turn out.
func outcomeOf(test finding.Test, text string) string {
	const longestQuote = 60
	quoted := func(span finding.Span) string { return finding.Quote(text[span.Start:span.End], longestQuote) }
	if test.IsCase {
		return quoted(test.Subject) + " is " + quoted(test.Span)
	}
	return quoted(test.Span) + " is " + strconv.FormatBool(test.Holds)
}

// ordinaryStallMs is the longest delay that a busy machine is taken to cause by itself.
const ordinaryStallMs = 1000

// assumptionsOf puts in words all that a sighting rests on. The list is empty, not nil, if it rests on nothing.
func assumptionsOf(seen *evidence.Sighting) []string {
	var kinds []string
	var stallMs float64
	names := map[string][]string{}
	for _, account := range seen.Accounts {
		stallMs = max(stallMs, account.Run.Order.StallMs)
		for _, assumption := range account.Run.Assumptions {
			if names[assumption.Kind] == nil {
				kinds = append(kinds, assumption.Kind)
			}
			if !slices.Contains(names[assumption.Kind], assumption.Name.Text) {
				names[assumption.Kind] = append(names[assumption.Kind], assumption.Name.Text)
			}
		}
	}
	all := []string{}
	for _, kind := range kinds {
		all = append(all, strings.Replace(wording[kind], "%s", strings.Join(names[kind], ", "), 1))
	}
	if stallMs > ordinaryStallMs {
		all = append(all, "an operation, or the whole process, is held up for "+evidence.Duration(stallMs))
	}
	return append(all, seen.Assumptions...)
}
