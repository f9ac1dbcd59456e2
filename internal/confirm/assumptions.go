package confirm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/evidence"
)

// wording has a sentence for each kind of thing that the driver makes up.
var wording = map[string]string{
	"call":      "%s is called directly, with made-up arguments",
	"again":     "the function is called again, with the same arguments and with others",
	"package":   "the package %s is a stub that calls back and settles on a later turn",
	"file":      "the missing file %s exists, with stub contents",
	"variable":  "the environment variable %s has a stub value",
	"peer":      "a stub server answers at %s",
	"command":   "the command %s prints a line and succeeds",
	"chatty":    "the command %s prints more than a pipe holds",
	"daemon":    "the command %s keeps running",
	"bystander": "the process has other work: a timer falls due meanwhile",
	"slowCall":  "the blocking call takes a few milliseconds",
	"reject":    "the promise rejects",
	"slow":      "one answer from a stub is slow",
}

// assumptionsOf puts in words all that a sighting rests on. The list is empty, not nil, if it rests on nothing.
func assumptionsOf(seen *evidence.Sighting) []string {
	all := []string{}
	for _, account := range seen.Accounts {
		for _, assumption := range account.Run.Assumptions {
			text := wording[assumption.Kind]
			if strings.Contains(text, "%s") {
				text = fmt.Sprintf(text, assumption.Name.Text)
			}
			if !slices.Contains(all, text) {
				all = append(all, text)
			}
		}
	}
	return append(all, seen.Assumptions...)
}
