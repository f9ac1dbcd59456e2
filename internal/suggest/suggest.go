// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown words the error for a name that is not among the known ones, with the nearest of them.
func Unknown(kind, name string, known []string) string {
	message := fmt.Sprintf("unknown %s %.80q", kind, name)
	if near := nearest(name, known); near != "" {
		return fmt.Sprintf("%s; did you mean %q?", message, near)
	}
	if len(known) > 0 && len(known) <= 8 {
		return message + "; expected one of " + strings.Join(known, ", ")
	}
	return message
}

func nearest(name string, known []string) string {
	name = strings.ToLower(name)
	best, bestDistance := "", min(len(name)/2, 8)+1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if len(name) >= 4 && (strings.Contains(lower, name) || strings.Contains(name, lower)) {
			distance = min(distance, 2)
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}
