package facts

import (
	"cmp"
	"slices"
)

// What gets to run during a chain of ticks or microtasks, of the work that is started beside it. Node empties one of
// the two queues before it turns to the other, so a chain that keeps to one queue can hold up the other.

// chain is how a repetition gets from one round to the next, and where it is started.
type chain struct {
	rounds     []Step
	beginnings []beginning
}

// beginning is where a run starts a chain.
type beginning struct {
	run   *Run
	start Step
	queue Queue // in which it first waits while the run goes on; Sync if the run waits with it
}

// HoldsUp reports whether a step is started beside a chain, but waits in a queue that the chain never lets run.
func (r *Repetition) HoldsUp(step Step) bool {
	late, _ := r.timingBeside(step.Node)
	return late
}

// followsStart reports whether the code that starts a chain goes on to a node at once, and so before the second round.
func (r *Repetition) followsStart(n Node) bool {
	return slices.ContainsFunc(r.asChain().beginnings, func(begun beginning) bool {
		return begun.queue != Sync && slices.ContainsFunc(slices.Concat(begun.run.Writes(n), begun.run.Invocations(n)), func(s Step) bool {
			return s.Fork == nil && begun.start.Precedes(s) && begun.run.Together(begun.start, s)
		})
	})
}

// timingBeside is timing for a node in a tick or a microtask that is queued where a chain begins.
// Both results are false for any other.
func (r *Repetition) timingBeside(n Node) (late, early bool) {
	for _, begun := range r.asChain().beginnings {
		run := begun.run
		for _, task := range r.Tasks(run) {
			isStarted := task.Start.Precedes(begun.start) || begun.queue != Sync && begun.start.Precedes(task.Start)
			if !isStarted || !task.Queue.IsPrompt() || !r.comesPromptly(task.Steps, n, maxHops) || !run.Together(task.Start, begun.start) {
				continue
			}
			if !r.shutsOut(begun, task) {
				return false, true
			}
			late = true
		}
	}
	return late, false
}

// comesPromptly reports whether some steps, or the ticks and microtasks that they queue, get to n before the event loop runs.
func (f *Facts) comesPromptly(steps []Step, n Node, hops int) bool {
	for _, step := range steps {
		switch {
		case step.Node == n:
			return true
		case step.Does == Pause && f.Awaited(step.Expr).Kind != Microtasks:
			return false
		case step.Does == Invoke && hops > 0 && f.Feeds(step.Call, Microtask) &&
			slices.ContainsFunc(f.Runs(step.Call), func(run *Run) bool { return f.comesPromptly(run.Steps, n, hops-1) }):
			return true
		}
	}
	return false
}

// asChain finds where a repetition is started: by a call, or from a tick or a microtask. A loop that never awaits is no chain.
func (r *Repetition) asChain() *chain {
	if r.chain != nil {
		return r.chain
	}
	rounds := r.rounds()
	r.chain = &chain{rounds: rounds}
	if len(rounds) == 0 {
		return r.chain
	}
	isRound := func(s Step) bool {
		return slices.ContainsFunc(rounds, func(round Step) bool { return round.Node == s.Node })
	}
	for _, fn := range r.startersOf(cmp.Or(r.loop, rounds[0].Node)) {
		run := r.Run(r.Enter(fn))
		tasks := r.Tasks(run)
		if i := slices.IndexFunc(tasks, func(task Task) bool { return task.Queue.IsPrompt() && slices.ContainsFunc(task.Steps, isRound) }); i >= 0 {
			r.chain.beginnings = append(r.chain.beginnings, beginning{run, tasks[i].Start, tasks[i].Queue})
		} else if i := slices.IndexFunc(run.Steps, isRound); i >= 0 && run.Steps[i].Fork == nil {
			r.chain.beginnings = append(r.chain.beginnings, beginning{run, run.Steps[i], Sync})
		}
	}
	return r.chain
}

// rounds lists the calls that queue a repetition again, and its awaits.
func (r *Repetition) rounds() []Step {
	var rounds []Step
	for _, hop := range r.cycle {
		if hop.Next.Call.Queue != Sync {
			rounds = append(rounds, hop.Next)
		}
	}
	return slices.AppendSeq(rounds, Only(r.Steps, Pause, nil))
}

// startersOf lists the nearest functions that run n, at once or through one tick or microtask.
func (f *Facts) startersOf(n Node) []Node {
	hosts := f.Hosts(n)
	for _, host := range hosts {
		for _, link := range f.Links(host) {
			if len(hosts) < 2*maxHosts && !link.Inline() && link.Queue.IsPrompt() {
				hosts = append(hosts, slices.DeleteFunc(f.Hosts(link.Node), func(fn Node) bool { return slices.Contains(hosts, fn) })...)
			}
		}
	}
	return hosts
}

// shutsOut reports whether a chain keeps to the queue that Node turns to first, and a task waits in the other.
// That is the promise queue after a microtask, and otherwise the nextTick queue.
func (r *Repetition) shutsOut(begun beginning, task Task) bool {
	queue := r.queueOf(r.chain.rounds[0])
	return queue.IsPrompt() && queue != task.Queue && begun.queue != task.Queue &&
		each(r.chain.rounds, func(round Step) bool { return r.queueOf(round) == queue }) &&
		each(r.TurnsOf(begun.start), func(turn Turn) bool { return turn.Microtask == (queue == Microtask) })
}

// queueOf is the one queue through which a step goes on, or else AnyQueue.
func (f *Facts) queueOf(step Step) Queue {
	var wait Wait
	switch {
	case step.Does == Pause:
		wait = f.Awaited(step.Expr)
	case step.Call.Role == Then:
		wait = f.Wait(step.Call.Subject())
	case step.Call.Queue.IsPrompt():
		return step.Call.Queue
	default:
		return AnyQueue
	}
	if wait.Kind != Microtasks || wait.On.Exists() {
		return AnyQueue
	}
	return Microtask
}
