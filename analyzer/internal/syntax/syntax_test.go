package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParse(t *testing.T, file, text string) *File {
	t.Helper()
	parsed, problem := Parse(file, text)
	if problem != nil {
		t.Fatalf("%s: %s", text, problem.Message)
	}
	return parsed
}

// spanCases mark with « and » the range of the first node of a kind.
var spanCases = []struct {
	kind Kind
	text string
}{
	{Call, "«(a).b(1, ')')»"},
	{Call, "x = («( /* ( */ (a || b) ).c()»)"},
	{Call, "«(0, fs.readFile)(`${`)`}`, /[)'\"]/)»;"},
	{Call, "«(async () => { await 1 })()»"},
	{Call, "«(a as Map<string, () => void>).b!<T>()»"},
	{Call, "«a\n  .b() // )\n  .c()»"},
	{New, "«new (a.b)»; c"},
	{Member, "«(a).\\u0062»+1"},
	{Member, "«'😀'.ünï»"},
	{Index, "«a[(b)]».c"},
	{Assign, "«a = (b, c)»; d"},
	{Assign, "«(a) = 'x' + 'y'»\nb()"},
	{Assign, "f(«a += await (b)», 1)"},
	{Assign, "«a = -1.5e-3»"},
	{Assign, "x ? «a = !0» : 1"},
	{Assign, "«a = void 0»\n++b"},
	{Assign, "«a = b» as T"},
	{Assign, "«a = b++»\nc"},
	{Assign, "«a = `${b}}${c}`» // d"},
	{Assign, "`${«a = {b}»}`"},
	{Assign, "«a = <b c='\\'>it's {d}</b>»"},
	{Update, "«(a.b)++»; c"},
	{Update, "«--a»\n++b"},
	{Await, "«await (a)» + 1"},
	{Await, "const p = a++; «await p»; b++"},
	{Binary, "«0 === a++»; b"},
	{Binary, "f(«(0) < (a)», 1)"},
	{Binary, "const t = «a < b»; if (!t) c"},
	{Unary, "const t = a++; if («!t») b++"},
	{Logical, "const t = a(); if («t && b++») c"},
	{If, "const t = a(); «if (t) b;» c"},
	{Call, "void «a()»; b"},
	{Function, "f(«() => ({a})», 1)"},
	{Function, "f(«async a => a + 1»)"},
	{While, "«while (a) b++;» c"},
	{While, "«while (a);» c"},
	{While, "«while (a) b(), c++;» d"},
	{While, "«while (a) b && (c(), d--);» e"},
	{While, "«while (true) { if (a) break }» b"},
	{Assign, "f(a ?? («a = g(b)»), 1)"},
	{Assign, "«a = (a + 1)»; b"},
	{Assign, "«a.b = (a.b === null) ? (f()) : (a.b)»; c"},
	{Assign, "«a[k] = t ? b : a[k]»; c"},
	{Logical, "f(«a[k] == null ? 1 : a[k]», 2)"},
	{Object, "f(«Object.assign({}, a, {b})», 1)"},
	{While, "«for (;;) if (a) b()\nelse break»\nc()"},
	{DoWhile, "«do a()\nwhile ((b));» c"},
	{ForEach, "«for (const a of b) { c }» d"},
	{Binary, "if («0 !== (n = read())» && ok(n)) f()"},
	{Unary, "«typeof (t = r[a])» == k"},
	{Binary, "f(«a + (b++)», c)"},
	{Update, "«a[i++]++» + 1"},
}

func unmark(marked string) (text, want string) {
	before, rest, _ := strings.Cut(marked, "«")
	want, after, _ := strings.Cut(rest, "»")
	return before + want + after, want
}

func TestSpan(t *testing.T) {
	for _, test := range spanCases {
		text, want := unmark(test.text)
		nodes := slices.Collect(mustParse(t, "a.tsx", text).Root().All(test.kind))
		if len(nodes) == 0 || nodes[0].Source() != want {
			t.Errorf("in %q the first node is not %q", text, want)
			for _, n := range nodes {
				t.Logf("found %q", n.Source())
			}
		}
	}
}

func TestSpansOfLongNodes(t *testing.T) {
	inner := "g(" + strings.Repeat("a, ", longNode) + "z)"
	want := []string{"f(" + inner + ")", inner}
	file := mustParse(t, "a.js", want[0]+";")
	for range 2 {
		var got []string
		for call := range file.Root().All(Call) {
			got = append(got, call.Source())
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %.20q", got)
		}
	}
}

const commentSample = "#!/usr/bin/env node\n// one\r\nconst a = '// no', b = /[/*]'/g, c = `/* no ${1 /* two */} // no`;\n" +
	"const d = <p title='// no\\' /* three */>// no {/* four */}</p>, e = a / b; /* five\n*/ // six\u2028f('\\\r\n// no')"

func TestComments(t *testing.T) {
	var got []string
	for _, span := range mustParse(t, "a.js", commentSample).Comments() {
		got = append(got, commentSample[span.Start:span.End])
	}
	want := []string{"// one", "/* two */", "/* three */", "/* four */", "/* five\n*/", "// six"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestProblems(t *testing.T) {
	for _, test := range []struct {
		file, text, message string
		analysed            bool
	}{
		{"a.js", "'\u2028é';\r\nlet a = «;»", "syntax error", false},
		{"a.js", "// @flow\nfunction f(a«:» ?string) {}", "uses Flow", false},
		{"a.js", "function f(a«:» string) {}", "Flow or TypeScript", false},
		{"a.js", "let a; let «a»;", "already been declared", true},
		{"a.js", strings.Repeat("[", maxDepth-2) + "«»" + strings.Repeat("[", 9) + strings.Repeat("]", maxDepth+7), "nesting limit", false},
		{"a.js", "«»" + strings.Repeat(" ", maxSize+1), "size limit", false},
	} {
		text, at := unmark(test.text)
		parsed, problem := Parse(test.file, text)
		switch {
		case problem == nil || !strings.Contains(problem.Message, test.message):
			t.Errorf("%.40q: got %v, want %q", text, problem, test.message)
		case problem.Start != strings.Index(test.text, "«") || text[problem.Start:problem.End] != at:
			t.Errorf("%.40q: the problem is at %d to %d", text, problem.Start, problem.End)
		case (parsed != nil) != test.analysed:
			t.Errorf("%.40q: analysed is %t", text, parsed != nil)
		}
	}
}

func TestParameterDecoratorsAreAccepted(t *testing.T) {
	mustParse(t, "a.ts", "class A { @Get() find(@Param('id') id: string) {} }")
}

func seed(f *testing.F) {
	f.Add(commentSample)
	for _, test := range spanCases {
		text, _ := unmark(test.text)
		f.Add(text)
	}
}

// FuzzScanner gives the scanner text that need not parse. Its tokens must be in order and in bounds.
func FuzzScanner(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for token := range (&File{Text: text}).tokens(0) {
			if token.start < end || token.end <= token.start || token.end > len(text) {
				t.Fatalf("the token %v comes after offset %d", token, end)
			}
			end = token.end
		}
	})
}

// FuzzSpan checks that the range of each call is exact enough to put another call around it, and that
// blanking the comments leaves the same tree.
func FuzzSpan(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		file, problem := Parse("a.jsx", text)
		if problem != nil || len(text) > 500 {
			return
		}
		for call := range file.Root().All(Call) {
			span := call.Span()
			if wrapped := text[:span.Start] + " f(" + call.Source() + ")" + text[span.End:]; !parses(wrapped) && !call.Parent().Is(Decorator, New) {
				t.Errorf("wrapping a call gives %q", wrapped)
			}
		}
		blanked := []byte(text)
		for _, comment := range file.Comments() {
			if !strings.ContainsAny(text[comment.Start:comment.End], lineEnds) {
				copy(blanked[comment.Start:comment.End], strings.Repeat(" ", len(text)))
			}
		}
		if again, _ := Parse("a.jsx", string(blanked)); again == nil || len(again.nodes) != len(file.nodes) {
			t.Errorf("without its comments the text is %q", blanked)
		}
	})
}

func parses(text string) bool {
	_, problem := Parse("a.jsx", text)
	return problem == nil
}

func TestAlike(t *testing.T) {
	for pair, want := range map[string]bool{
		`f( 'a', /* b */ c . d ); f("a", (c.d))`: true,
		`0x10; 16`:                               true,
		`a + b; a - b`:                           false,
		`f(a); f(b)`:                             false,
		`[1]; [2]`:                               false,
		"`a${b}`; `c${b}`":                       false,
		`/a/; /b/`:                               false,
	} {
		file, problem := Parse("a.js", "x = "+strings.Replace(pair, "; ", "; x = ", 1))
		if problem != nil {
			t.Fatal(problem.Message)
		}
		if a, b := file.Root().Child(0).Child(0).Last(), file.Root().Child(1).Child(0).Last(); a.Alike(b) != want || !a.Exists() {
			t.Errorf("%s: alike is not %v", pair, want)
		}
	}
}

func TestOnlyShortConstantsAreCopied(t *testing.T) {
	file := mustParse(t, "a.js", "f(SHORT, LONG); const SHORT = 'data', LONG = '"+strings.Repeat("x", maxCopiedText+1)+"'")
	call := slices.Collect(file.Root().All(Call))[0]
	if short := call.Arg(0); short.Kind() != String || short.Name() != "data" || short.Source() != "SHORT" || call.Arg(1).Kind() != Ident {
		t.Errorf("got the kinds %v and %v, and the text %q", short.Kind(), call.Arg(1).Kind(), short.Name())
	}
}

func TestSpellingsThatGetOneShape(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"if (0 < n) f()", "if (n > 0) f()", true},
		{"if (undefined !== n) f()", "if (n !== undefined) f()", true},
		{"x = 1 - n", "x = n - 1", false},
		{"void f()", "f()", true},
		{"if (a) { g(f); function f() {} }", "if (a) { let f = function () {}; g(f) }", true},
		{"if (a) { function f() {} } f()", "if (a) { let f = function () {} } f()", false},
		{"f(); function f() {}", "function f() {} f()", true},
		{"f(); const f = () => {}", "const f = () => {}; f()", false},
		{"return void f()", "return f()", false},
		{"const t = n === 0; if (!t && m) f()", "if (!(n === 0) && m) f()", true},
		{"const p = f(); const x = await p", "const x = await f()", true},
		{"const r = f(); return r", "return f()", true},
		{"const n = {...s, a}; s = n", "s = {...s, a}", true},
		{"const n = await f(); s = n", "s = await f()", true},
		{"const n = await f(); s += n", "s += await f()", false},
		{"const n = await f(); s.n = n", "s.n = await f()", false},
		{"const n = await f(); s.push(n)", "s.push(await f())", false},
		{"const a = f(); const b = g(a); h.i('x', b)", "h.i('x', g(f()))", true},
		{"const a = await f(); const b = a * 2; s = g(s, b)", "const b = await f() * 2; s = g(s, b)", true},
		{"const a = f(); h(g(), a)", "h(g(), f())", false},
		{"const a = f(); h?.(a)", "h?.(f())", false},
		{"const p = f(); p.then(g)", "f().then(g)", true},
		{"const m = o.m; m()", "o.m()", false},
		{"for (let i = 0; i < a.length; i++) { const {x} = a[i]; f(x) }", "for (const {x} of a) { f(x) }", true},
		{"for (let i = 1; i < a.length; i++) { const x = a[i]; f(x) }", "for (const x of a) { f(x) }", false},
		{"for (let i = 0; i < a.length; i++) { const x = b[i]; f(x) }", "for (const x of a) { f(x) }", false},
		{"for (let i = 0; i < a.length; i++) { const x = a[i]; if (x) i-- }", "for (const x of a) { if (x) i-- }", false},
		{"Object.assign(this.s, {a, b: f()})", "this.s.a = a; this.s.b = f()", true},
		{"if (t) return Object.assign(s, {a})", "if (t) { s.a = a; return s }", true},
		{"while (t) Object.assign(s, {a})", "while (t) s.a = a", true},
		{"Object.assign(f(), {a, b})", "f().a = a; f().b = b", false},
		{"Object.assign(s, {[a]: 1})", "s.a = 1", false},
		{"let Object; Object.assign(s, {a})", "let Object; s.a = a", false},
		{"if (!!a) f(); while (Boolean(b)) f()", "if (a) f(); while (b) f()", true},
		{"x = t ? y : x", "if (t) x = y", true},
		{"this.s.n = t ? this.s.n : y", "if (t); else this.s.n = y", true},
		{"s.n = t ? y : r.n", "if (t) s.n = y", false},
		{"x += t ? y : x", "if (t) x += y", false},
		{"x = !!a", "x = a", false},
		{"await Promise.resolve(f())", "await f()", true},
		{"let Promise; await Promise.resolve(f())", "let Promise; await f()", false},
		{"const t = f(); if (t) g(t)", "if (f()) g(t)", false},
		{"const t = f(); if (m && t) g()", "if (m && f()) g()", false},
		{"const t = f(); while (t) g()", "while (f()) g()", false},
		{"using t = f(); if (t) g()", "if (f()) g()", false},
		{"const r: Store = f(); return r", "return f()", false},
		{"let a, b; a = f(); try { b = await g(a) } catch {} h(a, b)", "; let a = f(); try { let b = await g(a) } catch {} h(a, b)", true},
		{"let a; g(() => a); a = f(); h(a)", "; g(() => a); let a = f(); h(a)", false},
		{"let a; try { f(); a = true } catch {} h(a, a)", "; try { f(); let a = true } catch {} h(a, a)", false},
		{"x = new Array<number>()", "x = []", true},
		{"x = new Array(3)", "x = []", false},
		{"a(), b(); return c(), d", "a(); b(); c(); return d", true},
		{"while (t) if (a(), b) c(), d()", "while (t) { a(); if (b) { c(); d() } }", true},
		{"a && b(); c || d(); e ? f() : g()", "if (a) b(); if (!c) d(); if (e) f(); else g()", true},
		{"return a ? b : c ? d : e", "if (a) return b; else if (c) return d; else return e", true},
		{"f(o.a != null ? o.a : 1, b === undefined ? 2 : b, c ? c : 3)", "f(o.a ?? 1, b ?? 2, c || 3)", true},
		{"f(a !== null && a !== void 0 ? a : 1)", "f(a ?? 1)", true},
		{"f(a !== null || a !== void 0 ? a : 1)", "f(a ?? 1)", false},
		{"f(a != null ? 1 : a)", "f(a ?? 1)", false},
		{"let a; f(typeof a === 'undefined' ? 1 : a)", "let a; f(a ?? 1)", true},
		{"f(typeof self === 'undefined' ? 1 : self)", "f(self ?? 1)", false},
		{"s[k] = s[k] + 1; a = a ?? 2; f(b || (b = 3))", "s[k] += 1; a ??= 2; f(b ||= 3)", true},
		{"s[k] = s[j] + 1", "s[k] += 1", false},
		{"a = 1 + a", "a += 1", false},
		{"f((o, n, l) => { o = o || {}; if (n == null) n = 1; if (!l) l = []; g() })", "f((o = {}, n = 1, l = []) => { g() })", true},
		{"f((n) => { n = n || 1; g() })", "f((n = 1) => { g() })", false},
		{"f((o) => { g(); o = o || {}; g() })", "f((o = {}) => { g(); g() })", false},
		{"while (true) { if (a === b) break; f() } for (;;) { if (!c) { break } }", "while (a !== b) { f() } for (; c;) {}", true},
		{"while (true) { f(); if (a) break }", "while (!a) { f() }", false},
		{"if (ok) return; f(); throw e", "if (!ok) { f(); throw e }", true},
		{"if (ok) return 1; throw e", "if (!ok) { throw e }", false},
		{"x = Object.assign(Object.assign({a}, b), {c}, d)", "x = {a, ...b, c, ...d}", true},
		{"x = Object.assign(a, b)", "x = {...a, ...b}", false},
		{"f((a) => __awaiter(this, void 0, void 0, function* () { yield a }))", "f(async (a) => { await a })", true},
		{"f(function (_0) { return __async(this, arguments, function* ({a}) { yield a }) })", "f(async function ({a}) { await a })", true},
	} {
		body := func(text string) Node { return mustParse(t, "a.ts", "async () => {"+text+"}").Root() }
		if body(test.a).Alike(body(test.b)) != test.same {
			t.Errorf("%q and %q: alike is not %t", test.a, test.b, test.same)
		}
	}
}
