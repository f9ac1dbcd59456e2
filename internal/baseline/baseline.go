// Package baseline records the findings that a project has accepted for now, so that only new ones fail.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/looplint/looplint/internal/source"
)

// Name is the baseline that a project's root may hold.
const Name = "looplint-baseline.json"

const version = 1

// Key identifies a finding by its code and not by its line, so it survives edits around it.
type Key struct {
	File string `json:"file"` // a slash-separated path from the project's root
	Rule string `json:"rule"`
	Code string `json:"code"`
}

// NewKey makes the key of a finding that covers the given source text. Only the first line
// counts, and not its spacing, so that work on a callback's body does not bring the finding back.
func NewKey(file, rule, code string) Key {
	if end := strings.IndexAny(code, "\r\n"); end >= 0 {
		code = code[:end]
	}
	return Key{file, rule, fmt.Sprintf("%.120s", strings.ToValidUTF8(strings.Join(strings.Fields(code), ""), "\uFFFD"))}
}

// Baseline counts the accepted findings of each key.
type Baseline map[Key]int

type document struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	Key
	Count int `json:"count"`
}

// Parse reads a baseline file.
func Parse(data []byte) (Baseline, error) {
	text, err := source.Decode(data)
	if err != nil {
		return nil, err
	}
	var stored document
	if err := json.Unmarshal([]byte(text), &stored); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: %w", source.NewLines(text).Position(int(syntax.Offset)-1).Line, err)
		}
		return nil, errors.New("it is not a looplint baseline")
	}
	switch {
	case stored.Version == 0 || stored.Findings == nil:
		return nil, errors.New("it is not a looplint baseline")
	case stored.Version != version:
		return nil, fmt.Errorf("it has version %d, and this looplint reads version %d", stored.Version, version)
	}
	accepted := Baseline{}
	for _, e := range stored.Findings {
		if e.File == "" || e.Rule == "" || e.Count < 1 {
			return nil, errors.New("an entry lacks its file, rule or count")
		}
		accepted[e.Key] += e.Count
	}
	return accepted, nil
}

// Total is the number of findings accepted.
func (b Baseline) Total() (total int) {
	for _, count := range b {
		total += count
	}
	return total
}

// Write replaces a file with the baseline, sorted, in one step.
func (b Baseline) Write(path string) error {
	stored := document{Version: version, Findings: []entry{}}
	for _, key := range slices.SortedFunc(maps.Keys(b), compare) {
		stored.Findings = append(stored.Findings, entry{key, b[key]})
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(stored); err != nil {
		return err
	}
	_, before := os.Stat(path)
	if err := atomic.WriteFile(path, &text); err != nil {
		return err
	}
	if errors.Is(before, fs.ErrNotExist) {
		return os.Chmod(path, 0o644) // a new file would keep the private mode of a temporary one
	}
	return nil
}

func compare(a, b Key) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code))
}
