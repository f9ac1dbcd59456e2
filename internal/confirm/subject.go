package confirm

import (
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"testing/fstest"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

// subject is a finding's code, marked and ready to run.
type subject struct {
	marks   []finding.Mark
	names   []string // of the files that lead to the marks
	tests   []finding.Test
	hints   evidence.Hints
	texts   map[string]string // of those files
	project *project
	marked  fstest.MapFS
	files   map[string]*markedFile
}

func newSubject(files fs.FS, f finding.Finding) (*subject, error) {
	spans := []finding.Span{f.Span}
	for _, note := range f.Chain {
		spans = append(spans, note.Span)
	}
	for _, mark := range f.Probe.Marks {
		spans = append(spans, mark.Span)
	}
	for _, main := range f.Probe.Mains {
		spans = append(spans, finding.Span{File: main})
	}
	for _, entry := range f.Probe.Entries {
		spans = append(spans, finding.Span{File: entry.File})
	}

	texts, excerpts := map[string]string{}, []string{}
	for _, span := range spans {
		if _, done := texts[span.File]; done {
			continue
		}
		text, err := source.Read(files, span.File)
		if err != nil {
			return nil, err
		}
		start := min(span.Start, len(text))
		texts[span.File], excerpts = text, append(excerpts, text[max(start-hintReach, 0):min(start+hintReach, len(text))])
	}

	s := &subject{
		marks:   usable(f.Probe.Marks, texts),
		names:   slices.Sorted(maps.Keys(texts)),
		texts:   texts,
		hints:   hintsIn(excerpts, f.Probe.Wants),
		project: &project{FS: files},
		marked:  fstest.MapFS{},
		files:   map[string]*markedFile{},
	}
	s.tests = slices.DeleteFunc(slices.Clone(f.Probe.Tests), func(test finding.Test) bool {
		return max(test.End, test.Subject.End) > len(texts[test.File])
	})
	for name, text := range texts {
		s.files[name] = markFile(name, text, s.marks, s.tests...)
		s.marked[name] = &fstest.MapFile{Data: []byte(s.files[name].text), Mode: 0o644}
	}
	return s, nil
}

func (s *subject) roles() (roles []finding.Role) {
	for _, mark := range s.marks {
		roles = append(roles, mark.Role)
	}
	return roles
}

// file returns a file by name. One with no marks is indexed on first use. It is nil if it cannot be read.
func (s *subject) file(name string) *markedFile {
	if _, known := s.files[name]; !known {
		s.files[name] = nil
		if text, err := source.Read(s.project.FS, name); err == nil {
			s.files[name] = markFile(name, text, nil)
		}
	}
	return s.files[name]
}

// span finds a place of the marked source in the original.
func (s *subject) span(place evidence.Place) finding.Span {
	file := s.file(place.File)
	if file == nil {
		return finding.Span{}
	}
	offset := file.originalOffset(source.Position{Line: place.Line, Column: place.Column})
	return finding.Span{File: place.File, Start: offset, End: offset}
}

// prepare makes a run fit for a judge: it is put in terms of the original source, and nothing that
// could come from a data file is left in its texts.
func (s *subject) prepare(run *evidence.Run) {
	if s.project.readData.Load() {
		withhold(run)
	}
	for i, assumption := range run.Assumptions {
		if id, err := strconv.Atoi(assumption.Name.Key); assumption.Kind == "test" && err == nil && id >= 0 && id < len(s.tests) {
			run.Assumptions[i].Name.Text = outcomeOf(s.tests[id], s.texts[s.tests[id].File])
		}
	}
	for i, event := range run.Events {
		event.Index, event.Origin = i, s.span(event.Place)
		if event.Mark < 0 {
			event.At = event.Origin
			continue
		}
		mark := s.marks[event.Mark]
		event.Role, event.At = mark.Role, mark.Span
		if isState := slices.Contains(stateKinds, event.Kind); isState && mark.Role != finding.Frame && mark.State != "" {
			event.Value.Text = "`" + mark.State + "` = " + event.Value.Text
		}
	}
	waiters := run.Waiting
	for _, stretch := range run.Stretches {
		stretch.At = s.marks[stretch.Mark].Span
		waiters = append(slices.Clip(waiters), stretch.Waiting...)
	}
	for _, waiter := range waiters {
		waiter.At = s.span(waiter.Place)
	}
}

var stateKinds = []evidence.Kind{evidence.Reached, evidence.Left, evidence.Final}

func withhold(run *evidence.Run) {
	const withheld = "(withheld)"
	for _, event := range run.Events {
		event.Value.Text = withheld
	}
	for i := range run.Lines {
		run.Lines[i].Text = withheld
	}
	for i := range run.Files {
		run.Files[i].Path.Text = withheld
	}
	for i := range run.Assumptions {
		if run.Assumptions[i].Kind != "arguments" { // these are words of the source
			run.Assumptions[i].Name.Text = withheld
		}
	}
}
