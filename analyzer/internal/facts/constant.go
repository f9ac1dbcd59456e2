package facts

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// farYear is the first year whose dates count as far ahead. Nearer ones have no value, so that findings do
// not depend on the day of the check.
const farYear = 2035

// maxOperands bounds the evaluation of one constant.
const maxOperands = 200

// Number is the value of an expression that is always the same number.
func (f *Facts) Number(e Expr) (float64, bool) {
	numbers, all := f.Numbers(e)
	if !all || len(numbers) != 1 {
		return 0, false
	}
	return numbers[0], true
}

// Numbers lists constant values that an expression can have, and says whether it can have no other.
func (f *Facts) Numbers(e Expr) (numbers []float64, all bool) {
	return f.numbers(e, (*calculator).terms)
}

// AsNumbers is Numbers for a value that is converted to one, as a timer's delay is.
func (f *Facts) AsNumbers(e Expr) (numbers []float64, all bool) {
	return f.numbers(e, (*calculator).converted)
}

func (f *Facts) numbers(e Expr, terms func(*calculator, Expr) []term) (numbers []float64, all bool) {
	c := calculator{Facts: f, all: true}
	for _, term := range terms(&c, e) {
		if term.clock != 0 {
			c.all = false
		} else if !slices.Contains(numbers, term.number) {
			numbers = append(numbers, term.number)
		}
	}
	return numbers, c.all
}

// Timed splits an expression that depends on the clock in one way into a number and a multiple of the current time.
func (f *Facts) Timed(e Expr) (number, clock float64) {
	c := calculator{Facts: f, all: true}
	if terms := c.terms(e); len(terms) == 1 && c.all {
		return terms[0].number, terms[0].clock
	}
	return 0, 0
}

// A term is a number plus a multiple of the current time, so that `deadline - Date.now()` has a value.
type term struct{ number, clock float64 }

type calculator struct {
	*Facts
	all      bool
	operands int
}

var namedNumbers = map[string]float64{
	"Infinity": math.Inf(1), "Number.POSITIVE_INFINITY": math.Inf(1),
	"Number.MAX_SAFE_INTEGER": 1<<53 - 1, "Number.MAX_VALUE": math.MaxFloat64,
}

func (c *calculator) terms(e Expr) []term { return c.termsBy(e, c.termsOf) }

// converted also reads digits in a string, as `Number(process.env.DAYS ?? '30')` does.
func (c *calculator) converted(e Expr) []term {
	return c.termsBy(e, func(v Value) []term {
		if v.Node.Kind() != syntax.String {
			return c.termsOf(v)
		}
		if number, err := strconv.ParseUint(v.Node.Name(), 10, 64); err == nil {
			return []term{{number: float64(number)}}
		}
		return nil
	})
}

func (c *calculator) termsBy(e Expr, termsOf func(Value) []term) []term {
	if c.operands++; c.operands > maxOperands {
		c.all = false
		return nil
	}
	if choice := Original(e); choice.Kind() == syntax.Conditional {
		for i := 1; i <= 2; i++ {
			if c.prunes(choice, choice.Child(i)) {
				return c.termsBy(choice.With(choice.Child(3-i)), termsOf)
			}
		}
	}
	if terms, found := c.latestTerms(Original(e), termsOf); found {
		return terms
	}
	terms := c.termsOfEach(c.possibleValues(e), termsOf)
	if c.all && len(terms) > 0 && c.mayBeReplaced(Original(e)) {
		c.all = false
	}
	return terms
}

func (c *calculator) termsOfEach(values []Value, termsOf func(Value) []term) (terms []term) {
	for _, v := range values {
		found := termsOf(v)
		c.all = c.all && len(found) > 0
		terms = append(terms, found...)
	}
	return terms[:min(len(terms), maxValues)]
}

func (c *calculator) termsOf(v Value) []term {
	if number, named := namedNumbers[v.Name]; named {
		return []term{{number: number}}
	}
	first := v.With(v.Child(0))
	switch {
	case v.Kind == External:
		return c.callTerms(v)
	case v.Node.Kind() == syntax.Number:
		return []term{{number: v.Number()}}
	case v.Node.Kind() == syntax.Unary:
		return combine([]term{{}}, v.Op(), c.converted(first))
	case v.Node.Kind() == syntax.Binary && v.Op() == "+":
		return combine(c.terms(first), "+", c.terms(v.With(v.Child(1))))
	case v.Node.Kind() == syntax.Binary:
		return combine(c.converted(first), v.Op(), c.converted(v.With(v.Child(1))))
	}
	return nil
}

func (c *calculator) callTerms(v Value) []term {
	switch v.Name {
	case "Date.now()":
		return []term{{clock: 1}}
	case "Date()":
		if !v.Arg(0).Exists() {
			return c.moved(v)
		}
		if text := c.Text(v.With(v.Arg(0))); len(text) >= len(time.DateOnly) {
			if day, err := time.Parse(time.DateOnly, text[:len(time.DateOnly)]); err == nil && day.Year() >= farYear {
				return []term{{number: float64(day.UnixMilli())}}
			}
		}
		if !v.Arg(1).Exists() {
			return c.terms(v.With(v.Arg(0)))
		}
		return c.farDay(v)
	case "Date.UTC()":
		return c.farDay(v)
	case "Map().get()":
		if entry := c.fixedEntry(v.Expr); entry.Exists() {
			return c.terms(entry)
		}
	case "Date().getTime()":
		return c.terms(v.With(v.Receiver()))
	case "Math.min()", "Math.max()", "Math.pow()":
		terms := c.terms(v.With(v.Arg(0)))
		for arg := v.Arg(1); arg.Exists(); arg = arg.Next() {
			terms = combine(terms, v.Name, c.terms(v.With(arg)))
		}
		return terms
	}
	return c.conversionTerms(v)
}

// farDay is the day of a date that is put together from fixed parts, if it is far ahead.
func (c *calculator) farDay(date Value) []term {
	parts := []int{0, 0, 1}
	for i, arg := range date.Args()[:min(len(parts), len(date.Args()))] {
		terms := c.terms(date.With(arg))
		if len(terms) != 1 || terms[0].clock != 0 || math.Abs(terms[0].number) > 9999 {
			return nil
		}
		parts[i] = int(terms[0].number)
	}
	if parts[0] < farYear {
		return nil
	}
	return []term{{number: float64(time.Date(parts[0], time.Month(parts[1]+1), parts[2], 0, 0, 0, 0, time.UTC).UnixMilli())}}
}

func (c *calculator) conversionTerms(v Value) []term {
	convert, radix := conversions[strings.Replace(v.Name, "Number.", "", 1)], v.Arg(1)
	if convert == nil || radix.Exists() && (radix.Kind() != syntax.Number || radix.Number() != 10) {
		return nil
	}
	var terms []term
	for _, t := range c.converted(v.With(v.Arg(0))) {
		if t.number = convert(t.number); math.IsNaN(t.number) {
			c.all = false
		} else {
			terms = append(terms, t)
		}
	}
	return terms
}

// conversions are the functions that make a number of one argument. NaN stands for a result that is not worked out.
var conversions = map[string]func(float64) float64{
	"Math.floor()": math.Floor, "Math.ceil()": math.Ceil, "Math.trunc()": math.Trunc,
	"Math.round()": func(x float64) float64 { return math.Floor(x + 0.5) },
	"Number()":     func(x float64) float64 { return x },
	"parseFloat()": func(x float64) float64 { return x },
	"parseInt()": func(x float64) float64 {
		if x != 0 && math.Abs(x) < 1e-6 || math.Abs(x) >= 1e21 {
			return math.NaN() // it is first made text, with an exponent
		}
		return math.Trunc(x)
	},
}

// moved is the time in a `new Date()`, after any `date.setDate(date.getDate() + n)` or the like.
func (c *calculator) moved(date Value) []term {
	const dayMs = 24 * 60 * 60 * 1000
	terms := []term{{clock: 1}}
	for use := range VariableOf(date.Node).Reads() {
		call := use.MethodCall()
		unit, sets := strings.CutPrefix(call.Method(), "set")
		if !sets {
			continue
		}
		ms := map[string]float64{"Date": dayMs, "Month": 28 * dayMs, "FullYear": 365 * dayMs}[strings.TrimPrefix(unit, "UTC")]
		sum := call.Arg(0)
		if ms == 0 || sum.Op() != "+" || sum.Child(0).Method() != "get"+unit || !Dominates(call, call.Func().Body().Last()) {
			return nil
		}
		terms = combine(terms, "+", combine(c.terms(date.With(sum.Child(1))), "*", []term{{number: ms}}))
	}
	return terms
}

func combine(left []term, op string, right []term) []term {
	var terms []term
	for _, a := range left {
		for _, b := range right {
			if result, ok := calculate(a, op, b); ok && !math.IsNaN(result.number) && len(terms) < maxValues {
				terms = append(terms, result)
			}
		}
	}
	return terms
}

func calculate(a term, op string, b term) (term, bool) {
	x, y := a.number, b.number
	switch op {
	case "+":
		return term{x + y, a.clock + b.clock}, true
	case "-":
		return term{x - y, a.clock - b.clock}, true
	case "*":
		x *= y
	case "/":
		x /= y
	case "**", "Math.pow()":
		x = math.Pow(x, y)
	case "<<":
		x = float64(int32(int64(x)) << (int64(y) & 31))
	case "Math.min()":
		x = min(x, y)
	case "Math.max()":
		x = max(x, y)
	default:
		return term{}, false
	}
	return term{number: x}, a.clock == 0 && b.clock == 0
}

// Text is the value of an expression that is always the same string, and is otherwise empty.
func (f *Facts) Text(e Expr) string { return f.far.text(e) }

func (r *resolver) text(e Expr) string {
	if e.Kind() == syntax.String {
		return e.Name()
	}
	switch v := only(r.values(e)); {
	case v.Node.Kind() == syntax.String:
		return v.Node.Name()
	case v.Name == "Symbol()":
		return "Symbol(" + strconv.Quote(v.Arg(0).Name()) + ")"
	}
	return ""
}

// Truth is the value of an expression that is always true or always false.
func (f *Facts) Truth(e Expr) (value, known bool) {
	switch v := f.Value(e); v.Node.Kind() {
	case syntax.Boolean, syntax.Number:
		return v.Number() != 0, true
	}
	return false, false
}

// IsScalar reports whether n is a string, a number, a boolean, null or undefined that is written out.
func IsScalar(n Node) bool { return n.Is(syntax.String, syntax.Number, syntax.Boolean, syntax.Nullish) }
