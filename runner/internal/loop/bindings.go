package loop

import (
	"fmt"
	"time"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/host"
)

type (
	call  = goja.FunctionCall
	value = goja.Value
)

// bindings is native('loop'). js/internal/loop.js gives its types. Functions are made on first use, as
// a program needs few of them and a realm lives for less than a millisecond.
func (p *process) bindings(realm *host.Realm) any {
	return realm.VM.NewDynamicObject(&binder{p, map[string]value{}})
}

type binder struct {
	process *process
	made    map[string]value
}

func (b *binder) Get(name string) value {
	if made, ok := b.made[name]; ok {
		return made
	}
	function, ok := functions[name]
	if !ok {
		return nil
	}
	vm := b.process.realm.VM
	b.made[name] = vm.ToValue(func(c call) value { return vm.ToValue(function(b.process, c)) })
	return b.made[name]
}

func (b *binder) Has(name string) bool   { return functions[name] != nil }
func (b *binder) Set(string, value) bool { return false }
func (b *binder) Delete(string) bool     { return false }
func (b *binder) Keys() []string         { return nil }

var functions map[string]func(*process, call) any

func init() {
	functions = map[string]func(*process, call) any{
		"tick": action(func(p *process, c call) {
			p.enqueue(&p.ticks, p.newTask("tick", "process.nextTick", c.Argument(0)))
		}),
		"nameNextReaction": action(func(p *process, c call) { p.nextAPI = c.Argument(0).String() }),
		"immediate":        func(p *process, c call) any { return p.enqueue(&p.immediates, p.taskFrom("immediate", c)) },
		"pending":          action(func(p *process, c call) { p.enqueue(&p.pending, p.taskFrom("pending", c)) }),
		"closing":          action(func(p *process, c call) { p.enqueue(&p.closing, p.taskFrom("close", c)) }),
		"idle":             action(func(p *process, c call) { p.idlers = append(p.idlers, p.taskFrom("process", c)) }),
		"timer":            func(p *process, c call) any { return p.taskFrom("timer", c) },
		"arm": action(func(p *process, c call) {
			p.arm(handle(c), c.Argument(1).ToInteger(), c.Argument(2).ToBoolean())
		}),
		"startBeat": action(func(p *process, _ call) { p.startBeat() }),
		"io":        (*process).bindIO,
		"hold":      (*process).bindHold,
		"cancel":    action(func(p *process, c call) { p.cancel(handle(c)) }),
		"setRef":    action(func(_ *process, c call) { handle(c).ref = c.Argument(1).ToBoolean() }),
		"polls":     (*process).bindPolls,
		"choose":    (*process).bindChoose,

		"now":  func(p *process, _ call) any { return float64(p.readWall(1)) / float64(time.Millisecond) },
		"peek": func(p *process, _ call) any { p.block(0); return milliseconds(p.wall) },
		"load": (*process).bindLoad,
		"block": action(func(p *process, c call) {
			p.useShared()
			p.blockInCall(duration(c.Argument(0).ToFloat()))
		}),
		"hang": action(func(p *process, _ call) { p.halt(func() { p.end = trace.Blocked }) }),

		"getContext": func(p *process, _ call) any { return p.context },
		"setContext": action(func(p *process, c call) { p.setContext(c.Argument(0)) }),
		"site":       func(p *process, _ call) any { return p.siteObject(p.Loader.Site(p.realm.VM)) },
		"current":    (*process).bindCurrent,
		"step":       func(p *process, _ call) any { return p.log.current.serial },
		"waiting":    (*process).bindWaiting,

		"version":  func(p *process, _ call) any { return p.Node },
		"maxStall": func(p *process, _ call) any { return p.path.MaxStall() },
		"pid":      func(p *process, _ call) any { return p.pid },
		"launch":   func(p *process, c call) any { return p.launchField(c.Argument(0).String()) },
		"write":    action(func(p *process, c call) { p.write(int(c.Argument(0).ToInteger()), c.Argument(1).String()) }),
		"spawn":    (*process).bindSpawn,
		"kill":     (*process).bindKill,
		"terminate": action(func(p *process, c call) {
			p.terminate(int(c.Argument(0).ToInteger()&0xff), c.Argument(1).String())
		}),
		"fail": action(func(p *process, c call) { p.failHere(c.Argument(0).String()) }),
		"stop": action(func(p *process, _ call) { p.cut(trace.Running, "the run was stopped") }),
	}
}

// action is a binding that returns nothing.
func action(do func(*process, call)) func(*process, call) any {
	return func(p *process, c call) any {
		do(p, c)
		return goja.Undefined()
	}
}

func handle(c call) *task { return c.Argument(0).Export().(*task) }

// taskFrom makes a task from the arguments (api, callback).
func (p *process) taskFrom(queue string, c call) *task {
	return p.newTask(queue, c.Argument(0).String(), c.Argument(1))
}

// field returns a property, or nil if it is undefined.
func field(object value, name string) value {
	if v := object.(*goja.Object).Get(name); v != nil && !goja.IsUndefined(v) {
		return v
	}
	return nil
}

func numberField(object value, name string, fallback float64) float64 {
	if v := field(object, name); v != nil {
		return v.ToFloat()
	}
	return fallback
}

func (p *process) bindIO(c call) any {
	options := c.Argument(0)
	op := p.newTask("io", field(options, "api").String(), c.Argument(1))
	op.lane, op.detail, op.ref = field(options, "lane"), field(options, "detail"), numberField(options, "ref", 1) != 0
	op.turns, op.pool = int(numberField(options, "turns", 1)), numberField(options, "pool", 0) != 0
	op.late = op.pool || numberField(options, "late", 0) != 0
	op.afterPool, op.joinsPool = numberField(options, "afterPool", 0) != 0, numberField(options, "joinsPool", 0) != 0
	op.rank, op.ranked = numberField(options, "rank", 0), field(options, "rank") != nil
	if site := field(options, "site"); site != nil {
		op.site = trace.Site{File: field(site, "file").String(), Line: int(numberField(site, "line", 0)), Column: int(numberField(site, "column", 0))}
	}
	p.startOperation(op, duration(numberField(options, "after", 0)))
	return op
}

func (p *process) bindHold(c call) any {
	hold := p.newTask("io", c.Argument(0).String(), nil)
	hold.detail = c.Argument(1)
	hold.hold = true
	p.holds = append(p.holds, hold)
	return hold
}

func (p *process) bindLoad(call) any {
	idle := p.readWall(1) - p.worked
	return p.object("idle", milliseconds(idle), "active", milliseconds(p.worked-p.workedInMain))
}

func (p *process) bindPolls(call) any {
	p.pollMarkSeen = true
	p.remember(int64(p.pollMark))
	return p.pollMark
}

func (p *process) bindChoose(c call) any {
	options, reason := make([]option, max(1, c.Argument(0).ToInteger())), c.Argument(1).String()
	for i := range options {
		options[i] = option{p.stall(), func() string { return fmt.Sprintf("%s: possibility %d of %d", reason, i+1, len(options)) }}
		if own := c.Argument(i + 1).String(); len(c.Arguments) > len(options) {
			options[i].why = func() string { return own }
		}
	}
	picked := p.choose(byScript, options)
	p.remember(int64(picked))
	return picked
}

func (p *process) bindCurrent(call) any {
	s := p.log.current
	return p.object("step", s.serial, "task", p.tasks, "turn", s.turn, "phase", s.phase, "queue", s.task.queue)
}

func (p *process) bindWaiting(call) any {
	var views []any
	for _, t := range p.waiting() {
		views = append(views, p.viewOf(t))
	}
	return p.realm.VM.NewArray(views...)
}
