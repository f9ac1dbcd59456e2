package workspace

import (
	"context"

	"github.com/looplint/looplint/internal/finding"
)

// Label is a remark about a piece of an open file, worked out on demand.
type Label struct {
	finding.Span
	Text, Detail string
}

type labelSet struct {
	epoch  context.Context
	labels []Label
}

// Labeller is one kind of label.
type Labeller struct {
	Kind     string
	RunsCode bool // so it waits for a pause in typing
	Compute  func(context.Context, *View) ([]Label, error)
}

// Labels returns a checked view's labels of one kind. They are computed once for each state of the
// project; while the text is half-typed they are the last good ones, moved with the edits.
func (v *View) Labels(ctx context.Context, labeller Labeller) ([]Label, error) {
	for {
		labels, err := v.labelsInEpoch(ctx, labeller)
		if v.epoch.Err() == nil {
			return labels, err
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if v, err = v.Checked(ctx); err != nil {
			return nil, err
		}
	}
}

func (v *View) labelsInEpoch(ctx context.Context, labeller Labeller) ([]Label, error) {
	var set labelSet
	v.withFile(func(f *file) { set = f.labels[labeller.Kind] })
	if v.Broken || set.epoch == v.epoch {
		return set.labels, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(v.epoch, cancel)()
	if labeller.RunsCode {
		if err := sleep(ctx, pause); err != nil {
			return nil, err
		}
	}
	labels, err := labeller.Compute(ctx, v)
	if err != nil {
		return nil, err
	}
	v.withFile(func(f *file) {
		if f.labels == nil {
			f.labels = map[string]labelSet{}
		}
		f.labels[labeller.Kind] = labelSet{v.epoch, labels}
	})
	return labels, nil
}

// withFile runs use under the lock, unless the project has changed since the view was taken.
func (v *View) withFile(use func(*file)) {
	v.workspace.mu.Lock()
	defer v.workspace.mu.Unlock()
	if v.epoch.Err() == nil {
		use(v.workspace.files[v.URI])
	}
}
