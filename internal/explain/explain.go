// Package explain shows people the orders in a trace.Report, as text and as a page to step through.
package explain

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"

	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/trace"
)

// Options say what was explained and where it is shown.
type Options struct {
	File    string                   // the entry point's path in the project
	Display func(file string) string // the name under which users know a file; its path if nil
	Color   bool                     // text only
	Width   int                      // text only: the terminal's columns, or 0 for 100
}

func (o Options) name(file string) string {
	if o.Display == nil {
		return file
	}
	return o.Display(file)
}

// sourceOf is a file's text. A file that has gone since it ran is shown without source.
func sourceOf(files fs.FS, file string) string {
	text, _ := source.Read(files, file)
	return text
}

// headline is the answer in a few words.
func headline(report *trace.Report) string {
	orders := count(len(report.Orders), "order")
	switch {
	case !report.Complete:
		return "at least " + orders
	case len(report.Orders) == 1:
		return orders
	}
	return count(len(report.Orders), "possible order")
}

// coverage says how far the search went.
func coverage(report *trace.Report) string {
	executions := count(report.Executions, "execution")
	if report.Complete {
		return fmt.Sprintf("Searched %s, allowing up to %s of delay (slow CPU, GC, slow disk).", executions, ms(report.MaxStallMs))
	}
	return fmt.Sprintf("The search is incomplete, so there may be other orders: %s.", cmp.Or(report.Cut, "it was cut short after "+executions))
}

func delay(order *trace.Order) string {
	if order.StallMs == 0 {
		return "needs no delay"
	}
	return "needs " + ms(order.StallMs) + " of delay"
}

// placeInReason matches the "(file:line)" by which the runner says which callback it means.
var placeInReason = regexp.MustCompile(` \(((?:[^()]|\([^()]*\))+):(\d+)\)`)

func (o Options) reason(choice trace.Choice) string {
	why := placeInReason.ReplaceAllStringFunc(choice.Why, func(place string) string {
		parts := placeInReason.FindStringSubmatch(place)
		if parts[1] == o.File {
			return " on line " + parts[2]
		}
		return " at " + o.name(parts[1]) + ":" + parts[2]
	})
	if choice.StallMs == 0 {
		return why
	}
	return fmt.Sprintf("%s (+%s)", why, ms(choice.StallMs))
}

// ending is a sentence on how an order ends.
func ending(order *trace.Order) string {
	switch order.End {
	case trace.Starved:
		return "Starves: " + refilledQueue(order) + " never empties, so the loop cannot move on."
	case trace.Blocked:
		return "Blocks: the last step never returns, so nothing else can run."
	case trace.Running:
		return "Keeps running: there is always something left to wait for."
	}
	if order.Exit == nil {
		return "Exits."
	}
	return fmt.Sprintf("Exits with code %d.", *order.Exit)
}

func refilledQueue(order *trace.Order) string {
	seen := map[string]bool{}
	for _, step := range order.Steps[max(len(order.Steps)-2, 0):] {
		seen[step.Queue] = true
	}
	switch {
	case seen["tick"] && !seen["microtask"]:
		return "the nextTick queue"
	case seen["microtask"] && !seen["tick"]:
		return "the microtask queue"
	}
	return "the nextTick or microtask queue"
}

// waitingTitle introduces the tasks that are left when an order ends.
func waitingTitle(order *trace.Order) string {
	switch order.End {
	case trace.Running:
		return "Still waiting"
	case trace.Exit:
		return "Never run"
	}
	return "Left waiting for ever"
}

// isBookkeeping reports whether a step is Node's own and prints nothing. Such steps are not shown.
func isBookkeeping(step trace.Step) bool {
	return step.File == "" && len(step.Stdout) == 0 && step.Queue != "main"
}

func ms(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) + " ms" }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return thousands(n) + " " + noun + "s"
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
