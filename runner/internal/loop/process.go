package loop

import (
	"crypto/sha256"
	"hash"
	"math/rand/v2"
	"path"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/runner/internal/clock"
	"github.com/looplint/looplint/runner/internal/host"
)

// pendingRounds is how often libuv runs the pending queue again after a poll.
const pendingRounds = 8

// process is one Node process: a realm, and the loop that drives it.
type process struct {
	*world
	script
	meter
	jobs
	timers
	operations

	launch Launch
	pid    int
	ppid   int
	parent *parentLink
	random rand.PCG

	history hash.Hash // the callbacks that ran and what they learnt, which decide the state of the realm
	serial  int       // the id of the latest task

	turn       int
	phase      string
	beforeLoop bool // it is in the timers pass that precedes the first turn
	immediates []*task
	pending    []*task
	closing    []*task
	holds      []*task
	idlers     []*task

	suspended bool // it is waiting for a child synchronously
	ended     bool
	exitCode  int
	ranOut    bool   // it ends for lack of work, and not by a call or a crash
	signal    string // what killed it
}

// parentLink is how a child's parent hears of it.
type parentLink struct {
	output func(fd int, text string)
	exit   func(code int, signal string, ranOut bool)
}

func (w *world) spawn(launch Launch, parent *parentLink) *process {
	p := &process{world: w, launch: launch, pid: firstPID + len(w.processes), ppid: firstPID - 1, parent: parent, phase: "main"}
	p.clock, p.history = clock.New(), sha256.New()
	p.random.Seed(w.Variation.For(host.RandomNumbers), uint64(p.pid))
	w.processes = append(w.processes, p)
	return p
}

func (p *process) name() string {
	if p.parent == nil {
		return "the main process"
	}
	return "the child process " + path.Base(p.launch.Main)
}

func (p *process) halted() bool { return p.over || p.ended }

// advance runs the process up to the next poll, which is where it may sleep.
func (p *process) advance() {
	if p.realm == nil {
		p.runMain()
		p.enterLoop()
	} else {
		p.finishTurn()
	}
	if p.ended {
		p.release()
	}
}

func (p *process) runMain() {
	p.boot(map[string]host.Native{"loop": p.bindings, "load": p.Loader.Native(p)})
	if p.halted() {
		return
	}
	main := &task{queue: "main", api: "main", callback: p.lifecycle.Get("start")}
	main.site.File, main.site.Line, main.site.Column = projectPath(p.launch.Main), 1, 1
	main.parent = p.log.current
	p.invoke(main)
	p.drain()
	p.workedInMain = p.worked
}

// enterLoop does what Node does when the main script is over and whenever the loop has run dry.
func (p *process) enterLoop() {
	if !p.alive() {
		p.runIdlers()
	}
	if !p.alive() {
		p.runLifecycle("beforeExit")
	}
	if !p.alive() {
		p.runLifecycle("exit")
		p.ranOut = !p.ended
		p.runLifecycle("leave")
		return
	}
	// libuv does not ask again whether the loop is alive, so a whole turn follows these timers.
	p.beforeLoop = true
	p.runTimers()
	p.beforeLoop = false
	p.beginTurn()
}

func (p *process) beginTurn() {
	if !p.sameTurn {
		p.turn++
	}
	p.sameTurn = false
	p.runPending()
	if p.quiet() && len(p.ops) == 0 {
		p.runIdlers()
	}
}

func (p *process) finishTurn() {
	p.poll()
	for round := 0; round < pendingRounds && len(p.pending) > 0; round++ {
		p.runPending()
	}
	p.runImmediates()
	p.runClosing()
	if p.timersMatterNow() {
		p.runTimers()
	}
	if p.alive() {
		p.beginTurn()
	} else {
		p.enterLoop()
	}
}

func (p *process) runPending() {
	p.phase = "pending"
	p.runBatch(&p.pending)
}

func (p *process) runImmediates() {
	p.phase = "check"
	if p.undrained && p.drainsBeforeCheck() {
		p.drainLeftovers()
	}
	p.runBatch(&p.immediates)
	p.drainLeftovers()
}

// drainsBeforeCheck says whether the jobs left by a callback that threw run before the immediates.
// Node 26 does it only if it has work of its own there, which a program cannot know.
func (p *process) drainsBeforeCheck() bool {
	return p.Node < 26 || p.choose(leftoversRun, []option{
		{p.stall(), func() string { return "the jobs left by the callback that threw ran before the immediates" }},
		{p.stall(), func() string { return "the jobs left by the callback that threw waited for an immediate" }},
	}) == 0
}

func (p *process) runClosing() {
	p.phase = "close"
	slices.Reverse(p.closing)
	p.runBatch(&p.closing)
}

func (p *process) runIdlers() {
	p.phase = "poll"
	p.runBatch(&p.idlers)
}

// runBatch runs the tasks that are in a queue now. Those that they add wait for the next batch.
func (p *process) runBatch(queue *[]*task) {
	for left := len(*queue); left > 0 && !p.halted(); left-- {
		t := (*queue)[0]
		*queue = (*queue)[1:]
		if !t.done {
			t.done = true
			p.runTask(t)
		}
	}
}

func (p *process) runLifecycle(name string) {
	if !p.halted() {
		p.phase = "exit"
		p.runTask(&task{queue: "process", api: name, callback: p.lifecycle.Get(name)})
	}
}

// alive reports whether anything keeps the loop going.
func (p *process) alive() bool {
	return !p.halted() && (len(p.pending)+len(p.closing) > 0 ||
		anyRef(p.immediates) || anyRef(p.holds) || anyRef(p.ops) ||
		slices.ContainsFunc(p.lists, func(list *timerList) bool { return anyRef(list.timers) }))
}

// quiet reports whether nothing can run until a known time has come.
func (p *process) quiet() bool { return len(p.immediates) == 0 && p.canSleep() }

func (p *process) canSleep() bool {
	if p.Node >= 22 && p.turn == 1 && len(p.immediates) > 0 {
		return false // Node's own start-up work ends the first poll at once, which unref'd immediates show
	}
	return p.realm != nil && len(p.pending)+len(p.closing) == 0 && !anyRef(p.immediates) && !p.expectsIO() && p.alive()
}

// wakesAt is when the process has something to do, if it never stalls.
func (p *process) wakesAt() time.Duration {
	if p.ended || p.suspended {
		return never
	}
	if !p.canSleep() {
		return p.wall
	}
	at := never
	for _, e := range p.events() {
		at = min(at, max(p.wall, e.task.dueWall))
	}
	return at
}

// waiting lists what has been scheduled and has not run.
func (p *process) waiting() []*task {
	all := slices.Concat(p.ticks, p.pending, p.followers, p.ops, p.immediates, p.closing)
	for _, list := range p.lists {
		all = append(all, list.timers...)
	}
	return slices.DeleteFunc(append(all, p.holds...), func(t *task) bool { return t.done })
}

// terminate ends the process at once, even in the middle of a callback.
func (p *process) terminate(code int, signal string) {
	if p.halted() {
		return
	}
	p.ended, p.exitCode, p.signal = true, code, signal
	if p.realm == nil {
		p.release()
	} else {
		p.realm.VM.Interrupt(nil)
	}
}

// release tells those who depend on a process that it has ended.
func (p *process) release() {
	if p.over || len(p.processes) == 1 {
		return
	}
	if p.realm != nil {
		p.realm.VM.ClearInterrupt()
		p.call(p.lifecycle.Get("release"))
	}
	if p.parent != nil {
		p.parent.exit(p.exitCode, p.signal, p.ranOut)
	}
}

// observe asks the setup script what it saw.
func (p *process) observe() string {
	if p.launch.Setup.Module == "" || p.lifecycle == nil {
		return ""
	}
	p.realm.VM.ClearInterrupt()
	if text, thrown := p.call(p.lifecycle.Get("observe")); thrown == nil && text != nil && !goja.IsUndefined(text) {
		return text.String()
	}
	return ""
}
