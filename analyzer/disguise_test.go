package analyzer_test

import (
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/google/go-cmp/cmp"
)

// unchangedBy has esbuild print each case's JavaScript again, and expects the same rules in the same files.
// TypeScript is left as it is, since printing it would drop its types.
func unchangedBy(t *testing.T, options func(*rand.Rand) api.TransformOptions) {
	eachCase(t, func(t *testing.T, p project) {
		disguised := maps.Clone(p)
		for _, name := range p.sources() {
			if strings.Contains(path.Ext(name), "t") {
				continue
			}
			chosen := options(rand.New(rand.NewPCG(uint64(len(p[name])), 1)))
			chosen.Loader, chosen.JSX = api.LoaderJSX, api.JSXPreserve
			result := api.Transform(p[name], chosen)
			if len(result.Errors) > 0 {
				t.Fatal(result.Errors[0].Text)
			}
			disguised[name] = string(result.Code)
		}
		if diff := cmp.Diff(p.rulesByFile(t), disguised.rulesByFile(t)); diff != "" {
			t.Errorf("findings (-before +after):\n%s\nin %s", diff, disguised)
		}
	})
}

func (p project) rulesByFile(t *testing.T) (found []string) {
	for _, f := range p.check(t) {
		found = append(found, f.File+" "+f.Rule)
	}
	return slices.Sorted(slices.Values(found))
}

func TestReformattingChangesNoFinding(t *testing.T) {
	unchangedBy(t, func(random *rand.Rand) api.TransformOptions {
		return api.TransformOptions{MinifyWhitespace: random.IntN(2) == 0, LineLimit: random.IntN(60)}
	})
}

func TestRenamingChangesNoFinding(t *testing.T) {
	unchangedBy(t, func(random *rand.Rand) api.TransformOptions {
		return api.TransformOptions{MinifyIdentifiers: true}
	})
}
