package batch

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/finding"
)

// changedSince returns the files that are new or differ from where the work tree left a revision,
// as in a pull request.
func changedSince(ctx context.Context, root, revision string) (map[string]bool, error) {
	base, err := git(ctx, root, "merge-base", "--end-of-options", revision, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("--changed %s: %w", revision, err)
	}
	edited, diffErr := git(ctx, root, "diff", "--name-only", "--relative", "--no-renames", "--ignore-submodules", "-z", strings.TrimSpace(base), "--")
	added, listErr := git(ctx, root, "ls-files", "--others", "--exclude-standard", "-z")
	if err := errors.Join(diffErr, listErr); err != nil {
		return nil, fmt.Errorf("--changed %s: %w", revision, err)
	}
	changed := map[string]bool{}
	for name := range strings.SplitSeq(edited+added, "\x00") {
		changed[name] = name != ""
	}
	return changed, nil
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := strings.Cut(string(exit.Stderr), "\n")
		if reason == "" {
			reason = "it shares no history with HEAD; a shallow clone needs more of it fetched"
		}
		return "", errors.New("git: " + strings.TrimPrefix(reason, "fatal: "))
	}
	return string(out), err
}

// touches reports whether a finding involves a changed file. A new call to an old helper does.
func touches(f finding.Finding, changed map[string]bool) bool {
	inChanged := func(note finding.Note) bool { return changed[note.File] }
	return changed[f.File] || slices.ContainsFunc(f.Related, inChanged) || slices.ContainsFunc(f.Chain, inChanged)
}
