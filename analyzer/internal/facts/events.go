package facts

import "slices"

// Listeners lists the subscriptions that an emit may reach.
func (f *Facts) Listeners(emit Call) []Call {
	event := f.Event(emit)
	if event == "" {
		return nil
	}
	return slices.DeleteFunc(f.eventCalls(eventUse{event, Subscribe}), func(call Call) bool {
		return !call.Subscribes() || !f.Same(call.Subject(), emit.Subject())
	})
}

// Emits lists the project's calls that emit an event on an emitter.
func (f *Facts) Emits(emitter Expr, event string) []Call {
	return slices.DeleteFunc(f.eventCalls(eventUse{event, Emit}), func(call Call) bool {
		return call.Role != Emit || !f.Same(call.Subject(), emitter)
	})
}

// Removals lists the project's calls that remove listeners for an event, or for one that is not known. If there
// are too many to look at, the list is not complete.
func (f *Facts) Removals(event string) (calls []Call, complete bool) {
	named, unknown := eventUse{event, Unsubscribe}, eventUse{"", Unsubscribe}
	calls = slices.DeleteFunc(append(f.eventCalls(named), f.eventCalls(unknown)...), func(call Call) bool { return call.Role != Unsubscribe })
	return calls, max(len(f.eventIndex[named]), len(f.eventIndex[unknown])) <= maxRemovals
}

// maxRemovals is far above the limit for other calls, as one removal that is not seen may be the one that counts.
const maxRemovals = 1000

// eventUse is an event, empty if it is not known, and one of the roles in eventMethods.
type eventUse struct {
	event string
	role  Role
}

var eventMethods = []struct {
	role  Role
	names []string
}{
	{Subscribe, []string{"on", "addListener", "prependListener", "once", "prependOnceListener"}},
	{Unsubscribe, []string{"off", "removeListener", "removeAllListeners"}},
	{Emit, []string{"emit"}},
}

// eventCalls resolves the first of a key's calls. The caller owns the list.
func (f *Facts) eventCalls(key eventUse) []Call {
	if f.eventIndex == nil {
		f.indexEventCalls()
	}
	calls, known := f.events[key]
	if !known {
		limit := maxCandidates
		if key.role == Unsubscribe {
			limit = maxRemovals
		}
		for _, n := range f.eventIndex[key][:min(len(f.eventIndex[key]), limit)] {
			calls = append(calls, f.Call(At(n)))
		}
		f.events[key] = calls
	}
	return slices.Clone(calls)
}

// indexEventCalls puts the file's own calls first, so that those of a large project do not crowd them out.
func (f *Facts) indexEventCalls() {
	f.eventIndex = map[eventUse][]Node{}
	for _, methods := range eventMethods {
		add := func(unit *Unit, method string) {
			for access := range unit.Accesses(method) {
				if call := access.CalledBy(); call.Exists() {
					key := eventUse{f.near.text(At(call.Arg(0))), methods.role}
					f.eventIndex[key] = append(f.eventIndex[key], call)
				}
			}
		}
		for _, method := range methods.names {
			add(f.Unit, method)
		}
		for _, method := range methods.names {
			for _, unit := range f.mentioning(method, f.Unit.Root())[1:] {
				add(unit, method)
			}
		}
	}
}

// messagePorts get their messages from another process or thread.
var messagePorts = []string{"ChildProcess", "Worker", "process", "worker_threads.parentPort", "dgram.createSocket()"}

// HearsFromOutside reports whether a call waits for data, an answer, messages or failures that only the event loop can bring.
func (f *Facts) HearsFromOutside(c Call) bool {
	if !c.Subscribes() {
		return c.Is("readline.Interface.question")
	}
	var sources []string
	switch c.Arg(0).Name() {
	case "data", "readable", "end":
		sources = ioStreams
	case "message":
		sources = messagePorts
	case "error":
		sources = nodeEmitters
	default:
		return false
	}
	emitters := f.near.values(f.PipeSource(c.Subject()))
	return len(emitters) > 0 && !slices.ContainsFunc(emitters, func(v Value) bool { return !slices.Contains(sources, v.Name) })
}
