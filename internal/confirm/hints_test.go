package confirm

import (
	"reflect"
	"testing"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

func TestHints(t *testing.T) {
	got := hintsIn([]string{`
		if (req.method === 'POST' && req.url === "/users/new") save(req.body.name, userData?.age, other.skipped, 'prose');
		switch (url.searchParams.get('mode')) { case 'fast': return (await req.json(), JSON).id }
		const { page, size } = req.query;`, `table['key']; fetch('/users/new'); msg.name; req.headers['x-key'] ?? req.headers.cookie; opts.retries`},
		[]finding.Want{{Name: "mode", Text: "fast"}, {Text: "deploy"}, {Name: "force"}, {Text: "deploy"}})
	want := evidence.Hints{
		Paths:   []string{"/users/new"},
		Methods: []string{"POST"},
		Words:   []string{"POST", "prose", "fast", "key", "x-key", "deploy"},
		Headers: []string{"x-key", "cookie"},
		Options: []string{"retries"},
		Wants:   []finding.Want{{Name: "mode", Text: "fast"}, {Text: "deploy"}, {Name: "force"}},
		Fields:  []string{"name", "age", "mode", "id", "page", "size"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
