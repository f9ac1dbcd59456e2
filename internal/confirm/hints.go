package confirm

import (
	"regexp"
	"slices"

	"github.com/looplint/looplint/internal/evidence"
)

// hintReach is how many bytes either side of the code that matters are searched for hints.
const hintReach = 4096

// Hints need not be exact: a wrong one costs one useless request. So patterns over the text do.
var (
	urlPath    = regexp.MustCompile("['\"`](/[\\w./-]*)['\"`]")
	httpMethod = regexp.MustCompile("['\"`](POST|PUT|PATCH|DELETE)['\"`]")
	word       = regexp.MustCompile(`(?:[=!]==?|case|\[|[{,:])\s*['"]([A-Za-z][\w-]{0,30})['"]`)
	field      = regexp.MustCompile(`(?i)(?:body|query|params|payload|data|json|input|message|msg)\)?(?:\.get\(['"]|\??\.)(\w+)`)
	pattern    = regexp.MustCompile(`\{([\w\s,]+)\}\s*=[^=>]`)
	identifier = regexp.MustCompile(`\w+`)
)

// hintsIn reads the texts, the most telling first.
func hintsIn(texts []string) evidence.Hints {
	return evidence.Hints{
		Paths:   captures(urlPath, texts, 8),
		Methods: captures(httpMethod, texts, 4),
		Words:   captures(word, texts, 6),
		Fields:  append(captures(field, texts, 20), captures(identifier, captures(pattern, texts, 20), 20)...),
	}
}

// captures returns up to limit distinct matches of the last group in re.
func captures(re *regexp.Regexp, texts []string, limit int) []string {
	found := []string{}
	for _, text := range texts {
		for _, match := range re.FindAllStringSubmatch(text, 4*limit) {
			if value := match[len(match)-1]; len(found) < limit && !slices.Contains(found, value) {
				found = append(found, value)
			}
		}
	}
	return found
}
