package explain

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/terminal"
	"github.com/looplint/looplint/internal/trace"
)

const (
	ordersInFull  = 8  // later ones get a line each
	ordersInBrief = 40 // later ones are only counted
	mostRepeated  = 2  // steps of an earlier order that are shown again, not referred to
	mostReasons   = 4
	mostWaiting   = 10
)

// Text writes what always happens, once, and then where the orders part and why.
func Text(w io.Writer, report *trace.Report, files fs.FS, options Options) error {
	options.Width = cmp.Or(options.Width, defaultWidth)
	t := &text{table: table{options: options, files: files, lines: map[string]*source.Lines{}}}
	t.outline = outlineOf(report.Orders)
	t.measure(t.allRows())

	t.say(t.paint(bold, terminal.Safe(options.name(options.File))+": "+headline(report)) + " on Node " + report.Node)
	for _, line := range report.Witness {
		t.say(wordwrap.WrapString(terminal.Safe(line), uint(options.Width)))
	}
	if !report.Complete {
		t.say(t.paint(yellow, wordwrap.WrapString(terminal.Safe(coverage(report)), uint(options.Width))))
	}
	if len(report.Orders) == 1 {
		t.onlyOrder(&report.Orders[0])
	} else if len(report.Orders) > 1 {
		t.severalOrders(report.Complete)
	}
	if report.Complete {
		t.say("", t.paint(faint, coverage(report)))
	}
	_, err := io.WriteString(w, t.out.String())
	return err
}

type text struct {
	table
	outline
	out strings.Builder
}

func (t *text) say(lines ...string) {
	for _, line := range lines {
		t.out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

func (t *text) paint(s style, text string) string { return s.paint(text, t.options) }

func (t *text) allRows() []row {
	rows := slices.Concat(fold(t.opening), fold(t.closing))
	for _, b := range t.branches[:min(len(t.branches), ordersInFull)] {
		rows = slices.Concat(rows, fold(b.middle[:b.shared]), fold(b.middle[b.shared:]))
	}
	return rows
}

func (t *text) steps(steps []step) {
	for _, r := range fold(steps) {
		t.say(t.render(r)...)
	}
}

func (t *text) onlyOrder(order *trace.Order) {
	t.say("", t.heading())
	t.steps(t.opening)
	t.say("")
	t.end(order, "")
}

func (t *text) severalOrders(complete bool) {
	always := "Always"
	if !complete {
		always = "In every order found,"
	}
	t.say("")
	if len(t.opening) > 0 {
		t.say(t.paint(bold, always+" first"))
	}
	t.say(t.heading())
	t.steps(t.opening)
	for i := range min(len(t.branches), ordersInFull) {
		t.branch(i)
	}
	t.otherBranches()
	if len(t.closing) > 0 {
		t.say("", t.paint(bold, always+" last"))
		t.steps(t.closing)
	}
	if t.endAlike {
		t.say("")
		t.end(t.branches[0].Order, "")
	}
}

func (t *text) branch(i int) {
	b := t.branches[i]
	t.say("", t.title(i)+t.paint(faint, "  (--schedule "+terminal.Safe(b.Schedule)+")"))
	if b.shared > mostRepeated {
		t.say(fmt.Sprintf("%sas order %d for %s%s, then", gap, b.like+1, count(b.shared, "step"), t.upTo(b.middle[:b.shared])))
	} else {
		t.steps(b.middle[:b.shared])
	}
	t.reasons(b.reasons)
	t.steps(b.middle[b.shared:])
	if !t.endAlike {
		t.end(b.Order, gap)
	}
}

func (t *text) reasons(choices []trace.Choice) {
	word := "because "
	for _, choice := range choices[:min(len(choices), mostReasons)] {
		wrapped := wordwrap.WrapString(terminal.Safe(t.options.reason(choice)), uint(max(t.options.Width-len(gap+word), leastCode)))
		for line := range strings.SplitSeq(wrapped, "\n") {
			t.say(gap + t.paint(yellow, word+line))
			word = "        "
		}
		word = "    and "
	}
	if left := len(choices) - mostReasons; left > 0 {
		t.say(gap + t.paint(yellow, word+count(left, "more choice")+", which --format json lists"))
	}
}

func (t *text) title(i int) string {
	return t.paint(bold, fmt.Sprintf("Order %d", i+1)) + " " + delay(t.branches[i].Order)
}

// upTo names the last thing that steps print.
func (t *text) upTo(steps []step) string {
	lines := printed(steps)
	if len(lines) == 0 {
		return ""
	}
	return ` (up to "` + clip(terminal.Safe(lines[len(lines)-1]), leastOutput) + `")`
}

func printed(steps []step) (lines []string) {
	for _, s := range steps {
		lines = append(lines, s.Stdout...)
	}
	return lines
}

func (t *text) otherBranches() {
	for i := ordersInFull; i < min(len(t.branches), ordersInBrief); i++ {
		if i == ordersInFull {
			t.say("")
		}
		output := terminal.Safe(strings.Join(foldLines(printed(t.branches[i].middle)), " → "))
		t.say(t.title(i) + ": " + clip(output, t.options.Width) + t.paint(faint, "  (--schedule "+terminal.Safe(t.branches[i].Schedule)+")"))
	}
	if left := len(t.branches) - ordersInBrief; left > 0 {
		t.say("… and " + count(left, "more order") + ", which --format json and --format html list.")
	}
}

// end says how an order ends, what it wrote to stderr and what it left undone.
func (t *text) end(order *trace.Order, indent string) {
	var emphasis style
	if order.End == trace.Starved || order.End == trace.Blocked || order.Exit != nil && *order.Exit != 0 {
		emphasis = red
	}
	t.say(indent + t.paint(emphasis, ending(order)))
	if len(order.Stderr) > 0 {
		t.say(indent + "On stderr:")
	}
	for _, line := range foldLines(order.Stderr) {
		t.say(indent + gap + terminal.Safe(line))
	}
	if len(order.Waiting) > 0 {
		t.say(indent + waitingTitle(order) + ":")
	}
	for _, task := range order.Waiting[:min(len(order.Waiting), mostWaiting)] {
		t.say(indent + gap + t.waiting(task))
	}
	if left := len(order.Waiting) - mostWaiting; left > 0 {
		t.say(indent + gap + "… and " + thousands(left) + " more")
	}
}

func (t *text) waiting(task trace.Task) string {
	line := t.paint(queueStyles[task.Queue], terminal.Safe(task.API))
	if task.DueMs > 0 {
		line += ", due at " + ms(task.DueMs)
	}
	switch task.File {
	case "":
		return line
	case t.options.File:
		line += ", from line "
	default:
		line += ", from "
	}
	return line + t.place(task.Site) + ": " + t.paint(faint, clip(t.code(task), t.options.Width/2))
}
