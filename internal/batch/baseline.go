package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/looplint/looplint/internal/baseline"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/report"
)

// keepBaseline writes or prunes the baseline if asked, and otherwise says when it could be pruned.
func (u *unit) keepBaseline(ctx context.Context, result check.Result) (check.Result, error) {
	old, err := u.Baseline()
	if err != nil {
		return result, err
	}
	next := u.pruned(old, result)
	gone := report.Count(old.Total()-next.Total(), "finding")
	file := u.place.display(u.BaselinePath())
	switch {
	case u.WriteBaseline:
		maps.Copy(next, result.Seen)
		u.notice("Recorded %s in %s.", report.Count(next.Total(), "finding"), file)
	case next.Total() == old.Total():
		return result, nil
	case u.PruneBaseline:
		u.notice("Removed %s from %s.", gone, file)
	default:
		u.notice("%s lists %s no longer found; --prune-baseline tidies it.", file, gone)
		return result, nil
	}
	if err := next.Write(u.BaselinePath()); err != nil {
		return result, fmt.Errorf("cannot write the baseline: %w", err)
	}
	return u.check(ctx)
}

// pruned drops what no longer occurs. It keeps the entries that this run could not have seen.
func (u *unit) pruned(old baseline.Baseline, result check.Result) baseline.Baseline {
	unchecked := map[string]bool{}
	for _, problem := range result.Problems {
		unchecked[problem.File] = true
	}
	rules := u.place.options.Rules
	next := baseline.Baseline{}
	for key, count := range old {
		_, listed := slices.BinarySearch(u.names, key.File)
		if listed && !unchecked[key.File] && (len(rules) == 0 || slices.Contains(rules, key.Rule)) {
			count = min(count, result.Seen[key])
		} else if _, err := fs.Stat(u.Files(), key.File); errors.Is(err, fs.ErrNotExist) {
			count = 0
		}
		if count > 0 {
			next[key] = count
		}
	}
	return next
}

func (u *unit) notice(format string, args ...any) {
	u.Notices = append(u.Notices, fmt.Sprintf(format, args...))
}
