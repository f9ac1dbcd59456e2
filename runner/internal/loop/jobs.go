package loop

import (
	"github.com/dop251/goja"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/heap"
)

// jobs is what runs between the loop's callbacks: ticks, microtasks and reports of rejections.
type jobs struct {
	ticks     []*task
	context   goja.Value
	inRow     int  // ticks and microtasks since the last callback from the loop
	undrained bool // a callback threw, which leaves the queues as they are until the next one returns
	betweenJS bool // no callback is running, though goja may be adopting a thenable

	// goja tells of reactions but not of the jobs that call a thenable's then. To give those a context,
	// each change of it is marked in goja's queue.
	markedContext goja.Value `heap:"-"` // that of the jobs which are queued now
	jobContext    goja.Value `heap:"-"` // that of the jobs which run now

	nextAPI  string // what registers the next promise reaction, if that is known
	nextSite trace.Site

	rejections  []rejection
	unjudged    map[*goja.Promise]bool // rejected with no handler: true until that is reported
	handledLate []*goja.Promise
}

type rejection struct {
	promise *goja.Promise
	origin  *task
}

// runTask runs a callback from one of the loop's phases, and then the jobs.
func (p *process) runTask(t *task) {
	if p.tasks++; p.tasks > p.Limits.Tasks {
		p.cut(trace.Running, "the program was still running after %d callbacks", p.Limits.Tasks)
	}
	if p.halted() {
		return
	}
	p.remember(int64(t.id))
	p.checkSharedReadings(t)
	p.startTask()
	returned := p.invoke(t)
	if p.lookAhead(); returned {
		p.drain()
	}
}

// invoke runs a task's callback as a step, and reports whether it returned.
func (p *process) invoke(t *task) bool {
	p.beginStep(t)
	p.noteTask("run", t)
	_, thrown := p.call(t.callback)
	if thrown != nil {
		p.undrained = true
		p.enqueue(&p.immediates, &task{id: p.nextSerial(), queue: "process", api: "uncaughtException", callback: p.nothing, ref: true})
		if _, again := p.call(p.lifecycle.Get("uncaught"), thrown); again != nil {
			p.failHere("internal error: " + again.String())
		}
	}
	p.betweenJS = true
	return thrown == nil
}

func (p *process) beginStep(t *task) {
	p.betweenJS = false
	p.setContext(t.context)
	p.startStep()
	p.log.begin(t, p.turn, p.phase, p.wall)
}

func (p *process) setContext(context goja.Value) {
	if context == nil {
		context = goja.Undefined()
	}
	if p.context = context; context != p.markedContext {
		p.markedContext = context
		queue := heap.JobQueue(p.realm.VM)
		*queue = append(*queue, func() { p.jobContext = context })
	}
}

// Enter is called when a function of the program starts. With no callback running, it is a thenable's then.
func (p *process) Enter() {
	if p.betweenJS && p.Loader.Outermost(p.realm.VM) && p.admitJob() {
		p.beginStep(&task{id: p.nextSerial(), queue: "microtask", api: "thenable", site: p.Loader.Site(p.realm.VM), context: p.jobContext})
		p.betweenJS = true // goja does not say when it returns
	}
	p.Work(false)
}

// drain runs all ticks, then all microtasks, until both queues are empty and every rejection is judged.
func (p *process) drain() {
	p.undrained = false
	for !p.halted() {
		for len(p.ticks) > 0 {
			if !p.admitJob() {
				return
			}
			t := p.ticks[0]
			p.ticks = p.ticks[1:]
			if !p.invoke(t) {
				return
			}
		}
		if !p.halted() {
			p.runMicrotasks()
		}
		if len(p.ticks) == 0 && !p.judgeRejections() {
			return
		}
	}
}

func (p *process) drainLeftovers() {
	if p.undrained {
		p.remember(-1)
		p.drain()
	}
}

func (p *process) admitJob() bool {
	if p.inRow++; p.inRow > p.Limits.Jobs {
		p.cut(trace.Starved, "ticks and microtasks were still coming after %d in a row", p.Limits.Jobs)
	} else if p.inRow == p.Limits.Jobs/2 && p.reads > spinReads {
		p.block(p.Limits.Leap)
	}
	return !p.halted()
}

// Await marks the next promise reaction as that of an await.
func (p *process) Await(site trace.Site) { p.nextAPI, p.nextSite = "await", site }

// Grab is called by goja when a promise reaction is registered.
func (p *process) Grab() any {
	t := &task{id: p.nextSerial(), queue: "microtask", api: p.nextAPI, site: p.nextSite, parent: p.log.scheduler(), context: p.context}
	if t.site == (trace.Site{}) {
		t.site = p.Loader.Site(p.realm.VM)
	}
	if t.api == "" {
		t.api = "then"
	}
	p.nextAPI, p.nextSite = "", trace.Site{}
	return t
}

// Resumed is called by goja before a promise reaction runs.
func (p *process) Resumed(grabbed any) {
	if p.admitJob() {
		p.beginStep(grabbed.(*task))
	}
}

// Exited is called by goja after a promise reaction has run.
func (p *process) Exited() { p.betweenJS = true }

func (p *process) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		if p.unjudged == nil {
			p.unjudged = map[*goja.Promise]bool{}
		}
		p.unjudged[promise] = true
		p.rejections = append(p.rejections, rejection{promise, p.newTask("process", "unhandledRejection", nil)})
		return
	}
	if unreported, known := p.unjudged[promise]; known && !unreported {
		p.handledLate = append(p.handledLate, promise)
	}
	delete(p.unjudged, promise)
}

// judgeRejections reports the rejections that have no handler by now, and those that got one too late.
// It returns whether any listener may have run.
func (p *process) judgeRejections() (reported bool) {
	report := func(t *task, promise *goja.Promise) {
		if p.admitJob() {
			vm := p.realm.VM
			t.callback, _ = p.call(p.lifecycle.Get("reporter"), vm.ToValue(t.api), vm.ToValue(promise), promise.Result())
			reported = p.invoke(t) || reported
		}
	}
	late, rejections := p.handledLate, p.rejections
	p.handledLate, p.rejections = nil, nil
	for _, promise := range late {
		report(&task{queue: "process", api: "rejectionHandled"}, promise)
	}
	for _, r := range rejections {
		// Node forgets the rest of the batch when a listener throws.
		if p.unjudged[r.promise] && !p.undrained {
			p.unjudged[r.promise] = false
			report(r.origin, r.promise)
		}
	}
	return reported
}
