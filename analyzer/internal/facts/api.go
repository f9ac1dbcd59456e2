package facts

import "strings"

// Queue says when an API runs its callback or settles its promise.
type Queue uint8

// The queues. From Timer on, the event loop gets to run first.
const (
	Sync      Queue = iota // before the call returns
	Tick                   // process.nextTick
	Microtask              // promise reactions
	Timer
	Immediate
	IO
	Listener // whenever something emits the event
	AnyQueue // in a search: any but Sync and Listener
)

// IsPrompt reports whether a queue is one of the two that Node empties before the event loop goes on.
func (q Queue) IsPrompt() bool { return q == Tick || q == Microtask }

// Context is the kind of occasion on which a function runs.
type Context uint8

// The contexts.
const (
	NoContext Context = iota
	Request
	Connection
	Message
	Interval
	Exit     // the process's 'exit' event
	Shutdown // a signal, or a fatal error
	Worker   // a message to a worker thread
	Startup  // a file's top level
	Uncalled // nothing in the project calls it
)

// Repeats reports whether the context comes again and again while other work waits.
func (c Context) Repeats() bool { return Request <= c && c <= Interval }

func (c Context) String() string {
	return [...]string{
		"callback", "request handler", "connection handler", "message handler", "repeating timer",
		"exit handler", "shutdown handler", "worker thread", "start-up", "unknown caller",
	}[c]
}

// Role marks the APIs that the analysis must understand.
type Role uint8

// The roles.
const (
	NoRole        Role = iota
	Subscribe          // on(event, listener)
	SubscribeOnce      // once(event, listener)
	AwaitEvent         // events.once(emitter, event)
	Unsubscribe
	Emit
	Executor // new Promise
	Settle   // an executor's resolve or reject
	Then     // then, catch and finally
	Combine  // Promise.all and its kin
	Iterate  // calls back for each item
	Output   // writes to stdout or stderr
	Clock
	Pure  // computes its result from its receiver and arguments
	Spawn // starts a child process
)

// Position says which arguments an API calls.
type Position uint8

// The positions.
const (
	NoArg Position = iota
	FirstArg
	SecondArg
	LastArg
	EveryArg
)

// Access is what an API does to the file that its first argument names.
type Access uint8

// The kinds of access.
const (
	NoFile Access = iota
	ReadsFile
	WritesFile
	NeedsFile // it must be there, whatever it holds
)

// API is one row of the table of what Node and the frameworks offer.
type API struct {
	Name       string
	Role       Role
	Queue      Queue
	Context    Context  // in which its callbacks run
	Takes      Position // its callbacks
	Options    []string // the paths to callbacks in an object among its arguments, with * for any property
	Forwards   int      // the first of the arguments that it passes on to its callback, if any
	Params     []string // the types of its callback's parameters
	Promise    bool     // it returns a promise
	Returns    string   // the type of its result
	Blocks     bool
	Instead    string // for one that blocks, what to use
	File       Access
	Creates    bool   // it writes the file that its second argument names
	Collection bool   // a method of arrays, maps or sets
	Change     Change // what such a method does to them

	implied     []string // the options that it acts on without being given them
	promiseForm *API     // what fs-extra makes of it where it gets no callback
}

// Values of API.Returns that are not types.
const (
	itsReceiver = "<receiver>"
	itsArgument = "<argument>"
)

// Fires says how an event comes about, for those that are lost on a listener that comes late.
type Fires uint8

// The ways.
const (
	Unstated    Fires = iota
	ByItself          // some time after the emitter is made
	AfterListen       // some time after listen()
	AfterEnd          // some time after end(), or a pipe into the emitter
	AfterClose        // some time after close()
	WhenFlowing       // some time after something starts to read
)

type eventKey struct{ emitter, name string }

type event struct {
	Context Context
	Params  []string
	Fires   Fires
}

// row gives several APIs the same description. Every prefix is joined with every name.
type row struct {
	prefixes, names string
	API
}

type eventRow struct {
	emitters, names string
	event
}

var (
	apis    = map[string]*API{} // by Name
	methods = map[string]*API{} // those whose prefix is "*", by the rest
	events  = map[eventKey]event{}
	verbs   = strings.Fields("get post put patch delete del head options all")
)

func init() {
	for _, rows := range [][]row{languageAPIs, nodeAPIs, frameworkAPIs} {
		for _, row := range rows {
			for prefix := range strings.FieldsSeq(row.prefixes) {
				for name := range strings.FieldsSeq(row.names) {
					register(prefix, name, row.API)
				}
			}
		}
	}
	registerFSExtra()
	for _, row := range eventRows {
		for emitter := range strings.FieldsSeq(row.emitters) {
			for name := range strings.FieldsSeq(row.names) {
				events[eventKey{emitter, name}] = row.event
			}
		}
	}
}

// itself, as a row's name, stands for the prefix alone.
const itself = "."

func register(prefix, name string, api API) {
	api.Name = strings.TrimSuffix(prefix+"."+name, "..")
	noteEventful(&api)
	noteOptions(&api)
	if prefix == "*" {
		methods[name] = &api
		return
	}
	apis[api.Name] = &api
	if api.Takes != NoArg && api.Queue >= Tick && api.Queue <= IO {
		promise := API{Name: api.Name + promised, Queue: api.Queue, Promise: true, File: api.File, Creates: api.Creates}
		apis[promise.Name] = &promise
	}
}

// canonical is the one spelling of an External that has several.
func canonical(name string) string {
	if alias, known := aliases[name]; known {
		return alias
	}
	return name
}

// Title is the API's name as users write it.
func (api *API) Title() string {
	name := strings.TrimPrefix(strings.TrimSuffix(api.Name, promised), "*")
	if global, found := strings.CutPrefix(name, "timers."); found && !strings.Contains(global, ".") {
		return global
	}
	return name
}
