package facts

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The ways in which a function becomes a handler, other than as the argument of an API in the table.

var (
	anyRoute    = &API{Name: "*.route", Queue: Listener, Context: Request, Takes: EveryArg, Options: routeOptions, Params: httpParams}
	storedRoute = &API{Name: "router", Queue: Listener, Context: Request}
	webMessage  = &API{Name: "onmessage", Queue: Listener, Context: Message}
	nestStage   = &API{Name: "@nestjs/common.Injectable", Queue: Listener, Context: Request}
)

// routeAPI recognises a route that the table does not: one whose verb is computed, or where nothing shows what `app` is.
func (r *resolver) routeAPI(call Expr) *API {
	if callee := call.Callee(); callee.Kind() == syntax.Index && call.Arg(1).Exists() {
		return apis[r.typeOf(only(r.values(call.With(callee.Child(0)))))+".all"]
	}
	if isVerbRoute(call.Node) || call.Method() == "route" && describesRoute(call.Arg(0)) {
		return anyRoute
	}
	return nil
}

// isVerbRoute recognises `app.get('/path', (req, res) => …)`.
func isVerbRoute(call Node) bool {
	url, fn := call.Arg(0), call.Last()
	return url.Kind() == syntax.String && strings.HasPrefix(url.Name(), "/") && slices.Contains(verbs, call.Method()) &&
		fn.Kind() == syntax.Function && slices.Contains([]string{"req", "request", "ctx"}, strings.TrimPrefix(fn.Child(0).Name(), "_"))
}

// mayBeWrappedHandler reports whether a function has room for a request and a response, or is in a file of routes.
func (p *Program) mayBeWrappedHandler(fn Node) bool {
	return len(fn.Params()) >= 2 || len(p.unit(fn).routes()) > 0
}

// describesRoute recognises `{ method, path }` and `{ method, url }`, alone or first in a list.
func describesRoute(n Node) bool {
	if n.Kind() == syntax.Array {
		n = n.Child(0)
	}
	has := map[string]bool{}
	for _, property := range n.Children() {
		has[property.Name()] = true
	}
	return n.Kind() == syntax.Object && has["method"] && (has["path"] || has["url"])
}

// maxCarriers is how many lists, options and wrappers are followed from a function to the route that takes it.
const maxCarriers = 8

// carrier is an expression whose value has a function in it.
type carrier struct {
	Node
	option string // the path of properties to the function; empty if it is in no object
}

// asHandler follows a use of a function to a route, through the lists, options and unknown wrappers that carry it, as in
// `server.route([{ handler }])` or `exports.create = [validate, guard(fn)]`.
func (r *resolver) asHandler(use Node) (Link, bool) {
	var carriers []carrier
	uses, option := []Node{use}, ""
	for i := 0; ; i++ {
		for _, use := range uses {
			if use.Parent().Kind() == syntax.Spread {
				use = use.Parent()
			}
			if link, found := r.routeTaking(carrier{use, option}); found {
				return link, true
			}
			if outer := r.around(carrier{use, option}); outer.Exists() && len(carriers) < maxCarriers && !slices.Contains(carriers, outer) {
				carriers = append(carriers, outer)
			}
		}
		if i == len(carriers) {
			return Link{}, false
		}
		// A flow is empty where it is asked for within others.
		uses, option = append([]Node{carriers[i].Node}, r.flow(carriers[i].Node).Uses...), carriers[i].option
	}
}

// routeTaking finds the route that a carrier is given to, or exported as.
func (r *resolver) routeTaking(c carrier) (Link, bool) {
	if c.Parent().Kind() == syntax.Export {
		return Link{Call: Call{Expr: At(c.Node), API: exportedRoute}}, r.isFileRoute(c.Parent(), c.option)
	}
	call := r.call(At(c.PassedTo()))
	return Link{Call: call}, call.Context.Repeats() &&
		(c.option != "" && matchesAny(call.Options, c.option) || c.option == "" && (call.Takes == EveryArg || call.takes(c.Node)))
}

// around is the list, options or wrapper that carries a function further.
func (r *resolver) around(c carrier) carrier {
	switch parent := c.Parent(); {
	case parent.Kind() == syntax.Array, parent.Kind() == syntax.Object && c.option != "":
		return carrier{parent, c.option}
	case parent.Kind() == syntax.Return && c.option != "" && c.Func().Parent().Name() == "fields": // GraphQL's, given lazily
		return carrier{c.Func(), c.option}
	case parent.Kind() != syntax.Property:
		if c.option == "" && c.PassedTo().Exists() && r.call(At(parent)).Opaque() {
			return carrier{Node: parent}
		}
	case parent.Parent().Kind() == syntax.Object && parent.Child(0) == c.Node:
		if option := path.Join(cmp.Or(parent.Name(), "[]"), c.option); r.mayLeadToHandler(parent, option) {
			return carrier{parent.Parent(), option}
		}
	}
	return carrier{}
}

// hearsWebSocket recognises the function in `socket.onmessage = fn` and in `socket.addEventListener('message', fn)`.
func (r *resolver) hearsWebSocket(use Node) bool {
	var socket Node
	switch taker := use.Parent(); {
	case taker.Kind() == syntax.Assign && taker.Last() == use && taker.Child(0).Kind() == syntax.Member && taker.Child(0).Name() == "onmessage":
		socket = taker.Child(0).Child(0)
	case taker.Method() == "addEventListener" && taker.Arg(1) == use && !taker.Arg(2).Exists() && r.text(At(taker.Arg(0))) == "message":
		socket = taker.Receiver()
	default:
		return false
	}
	return strings.HasSuffix(r.typeOf(only(r.values(At(socket)))), "WebSocket")
}

// isStoredHandler recognises a `(req, res)` function that is put away for a router of the project's own,
// in a file that makes a server.
func (f *Facts) isStoredHandler(fn Node) bool {
	return fn.Kind() == syntax.Function && f.unit(fn).accesses("createServer") && isResponse(fn.Child(1)) && f.far.flow(fn).Escapes
}

// isResponse reports whether a parameter is used as an HTTP response is.
func isResponse(param Node) bool {
	for use := range param.Symbol().Reads() {
		if slices.Contains([]string{"end", "writeHead", "setHeader", "statusCode"}, use.Parent().Name()) {
			return true
		}
	}
	return false
}

// decorated lists the ways in which NestJS runs a method.
func (r *resolver) decorated(fn Node) []Link {
	if fn.Parent().Kind() != syntax.Property {
		return nil
	}
	var links []Link
	for decorator := fn.Next(); decorator.Exists(); decorator = decorator.Next() {
		if call := r.call(At(decorator.Child(0))); call.Context != NoContext {
			links = append(links, Link{Call: call, Func: fn})
		}
	}
	if isNestStage(fn) && r.unit(fn).importsAny("@nestjs/common") {
		links = append(links, Link{Call: Call{Expr: At(fn), API: nestStage}, Func: fn})
	}
	return links
}

// isNestStage reports whether a function has the shape of a guard's, an interceptor's or a middleware's method.
func isNestStage(fn Node) bool {
	method := fn.Parent().Name()
	return fn.Parent().Parent().Kind() == syntax.Class && (method == "canActivate" || method == "intercept" || method == "use" && len(fn.Params()) == 3)
}
