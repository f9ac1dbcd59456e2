package runner_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator writes small programs that schedule callbacks in every way, from within each other.
type generator struct {
	*rand.Rand
	text   strings.Builder
	labels int
	racers int // timers and operations still allowed: the orders multiply with each
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), racers: 4}
	g.text.WriteString(`const fs = require('node:fs');
const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
let timer, immediate, total = 0;
process.on('exit', () => console.log('total ' + total));
`)
	g.statements(2+g.IntN(3), 0)
	return g.text.String()
}

func (g *generator) statements(count, depth int) {
	for range count {
		g.statement(depth)
	}
}

func (g *generator) statement(depth int) {
	kind := g.IntN(16)
	if kind < 7 && g.racers == 0 {
		kind += 7
	} else if kind < 7 {
		g.racers--
	}
	delay := []int{0, 1, 1, 2, 3, 5}[g.IntN(6)]
	switch kind {
	case 0, 1, 2:
		g.callback(depth, "timer = setTimeout(", fmt.Sprintf(", %d)", delay))
	case 3:
		g.callback(depth, "setTimeout(", fmt.Sprintf(", %d).unref()", delay))
	case 4:
		g.callback(2, "{ let n = 0; const each = ", fmt.Sprintf("; const i = setInterval(() => { each(); if (++n === 2) clearInterval(i); }, %d); }", delay))
	case 5:
		g.callback(depth, "fs.stat(__filename, ", ")")
	case 6:
		g.callback(depth, "fs.readFile(__filename, ", ")")
	case 7, 8, 9:
		g.callback(depth, "immediate = setImmediate(", ")")
	case 10:
		g.callback(depth, "process.nextTick(", ")")
	case 11:
		g.callback(depth, "Promise.resolve().then(", ")")
	case 12:
		g.callback(depth, "(async () => { await null; queueMicrotask(", "); })()")
	case 13:
		fmt.Fprintf(&g.text, "block(%d);\n", delay+1)
	default:
		g.text.WriteString([]string{"clearTimeout(timer);\n", "clearImmediate(immediate);\n", "immediate?.unref();\n"}[g.IntN(3)])
	}
}

// callback writes one that prints, or one whose order shows only in the total or not at all.
func (g *generator) callback(depth int, before, after string) {
	g.labels++
	effect := []string{"total += %d;", "total = total * 2 + %d;", "console.log(%d);"}[min(g.IntN(6), 2)]
	fmt.Fprintf(&g.text, "%s() => {\n"+effect+"\n", before, g.labels)
	if depth < 2 {
		g.statements(g.IntN(3-depth), depth+1)
	}
	fmt.Fprintf(&g.text, "}%s;\n", after)
}
