package load

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// fixedWording holds goja's messages that V8 words differently whatever the code.
var fixedWording = map[string]string{
	"No initial value":                   "Reduce of empty array with no initial value",
	"Malformed URI":                      "URI malformed",
	"Unexpected end of JSON input (EOF)": "Unexpected end of JSON input",
	"Must call super constructor in derived class before accessing 'this'": "Must call super constructor in derived class " +
		"before accessing 'this' or returning from derived constructor",
}

var (
	cannotRead  = regexp.MustCompile(`^Cannot read property '(.*)' of undefined(?: or null)?$`)
	noMember    = regexp.MustCompile(`^Object has no member '(.*)'$`)
	notCallable = regexp.MustCompile(`^(?:Value is not an object|Not a function): |^Value is not a constructor$`)
	readOnly    = regexp.MustCompile(`^Cannot assign to read only property '[^']*'$`)
	leadingCall = regexp.MustCompile(`^(new\s+)?([\w$#.]+)\s*(\()?`)
	leadingName = regexp.MustCompile(`^[\w$]+`)
)

// mayNeedRewording passes over most errors that programs make themselves.
func mayNeedRewording(thrown *goja.Object) bool {
	name, _ := thrown.Get("name").(goja.String)
	return name != nil && slices.Contains([]string{"TypeError", "ReferenceError", "SyntaxError", "URIError", "AggregateError"}, name.String())
}

// reword gives V8's form of a common message. V8 quotes the code, so the stack is consulted.
func reword(name, message string, stack []frame) string {
	if worded, ok := fixedWording[message]; ok {
		return worded
	}
	if name == "AggregateError" && message == "" && (len(stack) == 0 || stack[0].builtin) {
		return "All promises were rejected"
	}
	if len(stack) == 0 {
		return message
	}
	line, rest := stack[0].code()
	if match := cannotRead.FindStringSubmatch(message); match != nil {
		// It may have been null: goja does not say, and package rewrite tells them apart only in plain cases.
		return "Cannot read properties of undefined (reading '" + match[1] + "')"
	}
	if match := noMember.FindStringSubmatch(message); match != nil {
		return calleeEndingIn(match[1], line) + " is not a function"
	}
	switch call := leadingCall.FindStringSubmatch(rest); {
	case readOnly.MatchString(message):
		return message + " of object '#<Object>'"
	case message == "Cannot access a variable before initialization":
		return "Cannot access '" + variableAt(stack) + "' before initialization"
	case call == nil || stack[0].builtin:
	case message == "Class constructor cannot be invoked without 'new'":
		return "Class constructor " + call[2] + " cannot be invoked without 'new'"
	case notCallable.MatchString(message) && call[1] != "":
		return call[2] + " is not a constructor"
	case notCallable.MatchString(message) && call[3] != "":
		return call[2] + " is not a function"
	}
	return message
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
func calleeEndingIn(method, line string) string {
	call := regexp.MustCompile(`(?:^|[^\w$#.])([\w$][\w$#.]*\.` + regexp.QuoteMeta(method) + `)\s*\(`)
	if match := call.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return "(intermediate value)." + method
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
