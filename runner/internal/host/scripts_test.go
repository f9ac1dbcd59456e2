package host

import (
	"slices"
	"sync"
	"testing"

	"github.com/dop251/goja"
)

func TestOnlyWhatLoadsAtOnceIsCompiledAhead(t *testing.T) {
	const text = `const core = require('../internal/core');
const { join } = require('./path');
const later = () => require('./fs');
function load() {
  const util = require('./util');
}
`
	if got, want := requiredAtTop("node/os", text), []string{"internal/core", "node/path"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThreadsShareOneCompilation(t *testing.T) {
	var group sync.WaitGroup
	programs := make([]*goja.Program, 8)
	for i := range programs {
		group.Go(func() { programs[i], _ = compiled("node/events") })
	}
	group.Wait()
	if distinct := slices.Compact(programs); len(distinct) != 1 || distinct[0] == nil {
		t.Errorf("got the programs %p", distinct)
	}
}
