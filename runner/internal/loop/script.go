package loop

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/host"
)

// maxStack is a backstop for recursion that passes through none of the program's own functions.
// The loader throws a RangeError long before it.
const maxStack = 14_000

// epoch is the date at which every program starts.
var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// script is the process's way into JavaScript.
type script struct {
	realm      *host.Realm
	lifecycle  *goja.Object // the exports of internal/lifecycle.js
	hooks      *goja.Object
	trampoline func(goja.FunctionCall) goja.Value
	nothing    goja.Value
	microtasks goja.Callable
}

func (p *process) boot(natives map[string]host.Native) {
	p.realm = host.NewRealm(p.machine, natives)
	vm := p.realm.VM
	vm.SetMaxCallStackSize(maxStack)
	vm.SetAsyncContextTracker(p)
	vm.SetPromiseRejectionTracker(p.trackRejection)
	vm.SetTimeSource(func() time.Time {
		return epoch.Add(p.readWall(time.Millisecond))
	})
	random := rand.New(&p.random)
	vm.SetRandSource(func() float64 {
		p.machine.Invent(host.RandomNumbers)
		return random.Float64()
	})
	p.context, p.markedContext = goja.Undefined(), goja.Undefined()
	p.nothing = vm.ToValue(func(goja.FunctionCall) goja.Value { return goja.Undefined() })
	p.microtasks, _ = goja.AssertFunction(p.nothing)
	thrown := p.try(func() {
		p.hooks = p.realm.Require("internal/hooks").ToObject(vm)
		p.lifecycle = p.realm.Require("internal/lifecycle").ToObject(vm)
		p.trampoline = p.lifecycle.Get("invoke").Export().(func(goja.FunctionCall) goja.Value)
	})
	if thrown != nil {
		p.fail(&trace.Failure{Message: "internal error: " + thrown.String()})
	}
}

// call runs a function without running the microtasks that it queues. goja runs those whenever a
// Callable returns to an empty stack, so this goes round Callable, and through a frame of JavaScript.
func (p *process) call(function goja.Value, args ...goja.Value) (result, thrown goja.Value) {
	thrown = p.try(func() {
		result = p.trampoline(goja.FunctionCall{This: goja.Undefined(), Arguments: append([]goja.Value{function}, args...)})
	})
	return result, thrown
}

// try returns what the JavaScript under run throws, if anything.
func (p *process) try(run func()) (thrown goja.Value) {
	defer func() {
		if reason := recover(); reason != nil {
			if err, ok := reason.(error); !ok || !p.unwound(err) {
				panic(reason)
			}
		}
	}()
	if exception := p.realm.VM.Try(run); exception != nil {
		return exception.Value()
	}
	return nil
}

// unwound deals with the two errors that no script can catch, and reports whether err is one.
func (p *process) unwound(err error) bool {
	if _, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		p.failHere("the call stack overflowed inside built-in code, where looplint cannot recover")
		return true
	}
	_, ok := errors.AsType[*goja.InterruptedError](err)
	return ok
}

func (p *process) runMicrotasks() {
	if _, err := p.microtasks(goja.Undefined()); err != nil {
		p.unwound(err)
	}
}

// failHere stops the run at the program's innermost frame, or else where the callback was scheduled.
func (p *process) failHere(message string) {
	site := p.Loader.Site(p.realm.VM)
	if site.File == "" && p.log.current != nil {
		site = p.log.current.task.site
	}
	p.fail(&trace.Failure{Site: site, Message: message})
}

// Fail stops the run for the loader.
func (p *process) Fail(failure *trace.Failure) { p.fail(failure) }

// noteTask tells a confirmation run's driver about a task.
func (p *process) noteTask(kind string, t *task) {
	if p.launch.Setup.Module == "" {
		return
	}
	if note := p.hooks.Get("note"); note != nil && !goja.IsUndefined(note) {
		if _, thrown := p.call(note, p.realm.VM.ToValue(kind), p.viewOf(t)); thrown != nil {
			p.failHere("internal error: " + thrown.String())
		}
	}
}

// viewOf returns the one object that stands for a task in JavaScript, brought up to date.
func (p *process) viewOf(t *task) *goja.Object {
	if t.view == nil {
		t.view = p.object("id", t.id, "api", t.api, "queue", t.queue, "site", p.siteObject(t.site), "detail", t.detail, "hold", t.hold)
	}
	assign(t.view, "ref", t.ref, "delayMs", t.delay, "dueMs", milliseconds(t.dueWall))
	return t.view
}

func (p *process) siteObject(site trace.Site) *goja.Object {
	return p.object("file", site.File, "line", site.Line, "column", site.Column)
}

// object makes a plain object from names and values in turn.
func (p *process) object(pairs ...any) *goja.Object {
	return assign(p.realm.VM.NewObject(), pairs...)
}

func assign(object *goja.Object, pairs ...any) *goja.Object {
	for i := 0; i < len(pairs); i += 2 {
		if err := object.Set(pairs[i].(string), pairs[i+1]); err != nil {
			panic(err)
		}
	}
	return object
}
