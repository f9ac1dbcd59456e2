package load

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"
)

// fixedWording holds goja's messages that V8 words differently whatever the code.
var fixedWording = map[string]string{
	"No initial value":                              "Reduce of empty array with no initial value",
	"Malformed URI":                                 "URI malformed",
	"Promise self-resolution":                       "Chaining cycle detected for promise #<Promise>",
	"Illegal generator state":                       "Generator is already running",
	"Constructor Promise requires 'new'":            "Promise constructor cannot be invoked without 'new'",
	"toFixed() precision must be between 0 and 100": "toFixed() digits argument must be between 0 and 100",
	"Must call super constructor in derived class before accessing 'this'": "Must call super constructor in derived class " +
		"before accessing 'this' or returning from derived constructor",
}

// sameWording matches the messages of goja's that are V8's too.
var sameWording = regexp.MustCompile(`^(?:Maximum call stack size exceeded|\S+ is not defined|Assignment to constant variable\.|` +
	`Invalid array length|Invalid time value|Division by zero|Cannot mix BigInt .*|Do not know how to serialize a BigInt|` +
	`Cannot convert a (?:Symbol|BigInt) value to a \w+|Cannot add property \S+, object is not extensible|Cannot redefine property: .*)$`)

var (
	cannotRead  = regexp.MustCompile(`^Cannot read property '(.*)' of undefined(?: or null)?$`)
	noMember    = regexp.MustCompile(`^Object has no member '(.*)'$`)
	notCallable = regexp.MustCompile(`^(?:Value is not an object|Not a function): |^Value is not a constructor$`)
	readOnly    = regexp.MustCompile(`^Cannot assign to read only property '[^']*'$`)
	leadingCall = regexp.MustCompile(`^(new\s+)?([\w$#.]+)\s*(\()?`)
	leadingName = regexp.MustCompile(`^[\w$]+`)
	makesError  = regexp.MustCompile(`^(?:new\s+)?(?:[\w$.]*(?:Error|Exception)|super)\b`)
)

var engineErrors = []string{"TypeError", "RangeError", "ReferenceError", "SyntaxError", "URIError", "AggregateError"}

// mayNeedRewording passes over most errors that programs make themselves.
func mayNeedRewording(thrown *goja.Object) bool {
	name, _ := thrown.Get("name").(goja.String)
	message, _ := thrown.Get("message").(goja.String)
	return name != nil && slices.Contains(engineErrors, name.String()) && (message == nil || !sameWording.MatchString(message.String()))
}

// reword gives V8's form of a message, and says whether it is sure of that. V8 quotes the code, so the
// stack is consulted.
func reword(name, message string, stack []frame) (worded string, sure bool) {
	if worded, ok := fixedWording[message]; ok {
		return worded, true
	}
	if name == "AggregateError" && message == "" && (len(stack) == 0 || stack[0].builtin != "") {
		return "All promises were rejected", true
	}
	if len(stack) == 0 {
		return message, false
	}
	if match := cannotRead.FindStringSubmatch(message); match != nil {
		// It may have been null: goja does not say, and package rewrite tells them apart only in plain cases.
		return "Cannot read properties of undefined (reading '" + match[1] + "')", false
	}
	line, rest := stack[0].code()
	if match := noMember.FindStringSubmatch(message); match != nil {
		callee, found := calleeEndingIn(match[1], line)
		return callee + " is not a function", found
	}
	switch call := leadingCall.FindStringSubmatch(rest); {
	case !slices.Contains(engineErrors, name), sameWording.MatchString(message), stack[0].isHost() && stack[0].builtin == "":
		return message, true
	case makesError.MatchString(rest):
		return message, true
	case readOnly.MatchString(message):
		return message + " of object '#<Object>'", false // it may be another kind of object, or a getter
	case message == "Cannot access a variable before initialization":
		return "Cannot access '" + variableAt(stack) + "' before initialization", true
	case message == "Cannot convert undefined or null to object":
		return message, slices.Contains([]string{"keys", "values", "entries", "assign"}, stack[0].builtin)
	case call == nil || stack[0].builtin != "":
	case message == "Class constructor cannot be invoked without 'new'":
		return "Class constructor " + call[2] + " cannot be invoked without 'new'", true
	case notCallable.MatchString(message) && call[1] != "":
		// A built-in constructor has no frame, so the fault may be in what it was given.
		return call[2] + " is not a constructor", !unicode.IsUpper(rune(call[2][0]))
	case notCallable.MatchString(message) && call[3] != "":
		return call[2] + " is not a function", call[2] != "new"
	}
	return message, false
}

// code is the text around a frame's place, and the text from that place on, both within its line.
func (f frame) code() (line, rest string) {
	if f.unit == nil {
		return "", ""
	}
	const reach = 200 // bytes; a minified file has very long lines
	before := f.unit.text[max(f.offset-reach, 0):f.offset]
	rest, _, _ = strings.Cut(f.unit.text[f.offset:min(f.offset+reach, len(f.unit.text))], "\n")
	return before[strings.LastIndexByte(before, '\n')+1:] + rest, rest
}

// calleeEndingIn finds a call such as `a.b.method(` in a line.
func calleeEndingIn(method, line string) (callee string, found bool) {
	call := regexp.MustCompile(`(?:^|[^\w$#.])([\w$][\w$#.]*\.` + regexp.QuoteMeta(method) + `)\s*\(`)
	if match := call.FindStringSubmatch(line); match != nil {
		return match[1], true
	}
	return "(intermediate value)." + method, false
}

// variableAt is the name being read. An import is read through a getter, which stands at its file's start.
func variableAt(stack []frame) string {
	reader := stack[0]
	if reader.offset == 0 && len(stack) > 1 {
		reader = stack[1]
	}
	_, rest := reader.code()
	return leadingName.FindString(rest)
}
