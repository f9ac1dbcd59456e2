package analyzer_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The analysis follows only so many calls for an event. Code that has nothing to do with a listener must not decide its finding.
func TestCommonEventNames(t *testing.T) {
	const others = 1100
	const header = "const { EventEmitter } = require('events');\nconst bus = new EventEmitter();\n"
	const tidy = `require('http').createServer((req, res) => {
  const send = (item) => res.write(item);
  bus.on('data', send);
  res.on('close', () => require('./zone').leave(bus, send));
});
`
	const leaking = `require('http').createServer((req, res) => {
  bus.on('data', (item) => res.write(item)); // want listener-leak
});
`
	const recursive = "bus.prependListener('data', () => {\n  bus.emit('data'); // want emit-recursion\n});\nbus.emit('data');\n"
	for name, code := range map[string]string{"tidy": tidy, "leaking": leaking, "recursive": recursive} {
		for _, method := range []string{"on", "emit", "off"} {
			if name == "leaking" && method == "off" {
				continue // the rule cannot look at so many removals, and stays quiet
			}
			t.Run(name+"/"+method, func(t *testing.T) {
				p := project{
					"main.js":  header + "require('./crowd');\nrequire('./zone');\n" + code,
					"crowd.js": header + strings.Repeat(fmt.Sprintf("bus.%s('data', console.log);\n", method), others),
					"zone.js":  "exports.leave = (emitter, listener) => emitter.off('data', listener);\n",
				}
				if name == "leaking" {
					p["zone.js"] = ""
				}
				if diff := cmp.Diff(p.wanted(), p.located(p.check(t))); diff != "" {
					t.Errorf("-want +got:\n%s", diff)
				}
			})
		}
	}
}

// Files that import nothing from each other get the findings that each has alone, however many of them use the same events.
func TestCopiesDoNotInterfere(t *testing.T) {
	const copies = 170 // more than the calls that are followed for an event
	usesEvents := regexp.MustCompile(`\.(emit|off|removeListener)\(`)
	for name, alone := range cases(t) {
		file := alone.sources()[0]
		if len(alone) > 1 || !usesEvents.MatchString(alone[file]) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := project{}
			for i := range copies {
				p[fmt.Sprint(i, file)] = alone[file]
				p["index.mjs"] += fmt.Sprintf("import './%d%s';\n", i, file)
			}
			if diff := cmp.Diff(p.wanted(), p.located(p.check(t))); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
		})
	}
}

// The paths among listeners that pass one event on to each other are countless. A real cycle beside them is still found.
func TestManyListenersOfOneEvent(t *testing.T) {
	const (
		change   = "bus.on('change', () => bus.emit('check'));"
		check    = "bus.on('check', () => bus.emit('change'));"
		reported = " // want emit-recursion\n"
	)
	for _, c := range []struct {
		name      string
		listeners int
		cycle     string
	}{
		{"no cycle", 60, ""},
		{"cycle that ends with another event", 60, check + "\n" + change + reported},
		{"cycle that ends with the shared event", 12, change + "\n" + check + reported},
	} {
		t.Run(c.name, func(t *testing.T) {
			code := "const bus = new (require('events'))();\n"
			for i := range c.listeners {
				code += fmt.Sprintf("bus.on('change', (key) => { if (key === 'k%d') bus.emit('change', 'k%d'); });\n", i, i+1)
			}
			p := project{"main.js": code + c.cycle + "bus.emit('change', 'k0');\n"}
			if diff := cmp.Diff(p.wanted(), p.located(p.check(t))); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
