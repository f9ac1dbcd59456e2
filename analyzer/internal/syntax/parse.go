package syntax

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/ije/esbuild-internal/config"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/js_parser"
	"github.com/ije/esbuild-internal/logger"

	"github.com/looplint/looplint/internal/finding"
)

const (
	maxSize  = 16 << 20 // bytes; TypeScript's compiler has 9 MB
	maxDepth = 10_000   // nested nodes; generated code has chains of a few thousand + operators
)

// Parse parses JavaScript or TypeScript, as the path's extension says. A problem comes with a File
// when the parser could carry on after it, and without one when it could not.
func Parse(file, text string) (*File, *finding.Problem) {
	if len(text) > maxSize {
		return nil, problemAt(file, 0, 0, fmt.Sprintf("the file is over the size limit of %d MB", maxSize>>20))
	}
	tree, ok, problem := parse(file, text, isTypeScript(file))
	if problem != nil && !isTypeScript(file) {
		problem.Message += typesHint(text, problem)
	}
	if !ok {
		return nil, problem
	}
	flat, tooDeep := lower(file, text, &tree)
	if tooDeep >= 0 {
		return nil, problemAt(file, tooDeep, tooDeep, fmt.Sprintf("the code is over the nesting limit of %d levels", maxDepth))
	}
	return flat, problem
}

func isTypeScript(file string) bool {
	switch path.Ext(file) {
	case ".ts", ".mts", ".cts", ".tsx":
		return true
	}
	return false
}

// Without these, esbuild would mark and fold the globals it knows.
var noDefines config.ProcessedDefines

func parse(file, text string, typeScript bool) (js_ast.AST, bool, *finding.Problem) {
	options := config.Options{
		Mode:                 config.ModePassThrough,
		Defines:              &noDefines,
		IgnoreDCEAnnotations: true,
		OmitRuntimeForTests:  true,
		MinifyWhitespace:     true, // only stops the parser from collecting comments
		JSX:                  config.JSXOptions{Parse: !isTypeScript(file) || path.Ext(file) == ".tsx", Preserve: true},
		TS: config.TSOptions{Parse: typeScript, Config: config.TSConfig{
			VerbatimModuleSyntax:    config.True,
			UseDefineForClassFields: config.True,
			ExperimentalDecorators:  config.False,
		}},
	}
	log := logger.NewDeferLog(logger.DeferLogNoVerboseOrDebug, nil)
	// A path in node_modules turns off the search for suspicious code, whose warnings go unused.
	source := logger.Source{Index: 1, Contents: text, KeyPath: logger.Path{Text: "/node_modules/file"}}
	tree, ok := js_parser.Parse(log, source, js_parser.OptionsFromConfig(&options))
	for _, message := range log.Done() {
		if message.Kind != logger.Error || strings.HasPrefix(message.Data.Text, "Parameter decorators") {
			continue
		}
		start, end := 0, 0
		if at := message.Data.Location; at != nil {
			start = min(lineStart(text, at.Line)+at.Column, len(text))
			end = min(start+at.Length, len(text))
		}
		problem := problemAt(file, start, end, "syntax error: "+message.Data.Text)
		problem.Syntax = true
		return tree, ok, problem
	}
	return tree, ok, nil
}

func problemAt(file string, start, end int, message string) *finding.Problem {
	return &finding.Problem{Span: finding.Span{File: file, Start: start, End: end}, Message: message}
}

// lineStart counts lines as esbuild does, which unlike editors also breaks at U+2028 and U+2029.
func lineStart(text string, line int) int {
	for i, r := range text {
		if line == 1 {
			return i
		}
		if r == '\n' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			line--
		}
	}
	return len(text)
}

var flowPragma = regexp.MustCompile(`(?m)^\s*(//|/?\*+)\s*@(no)?flow\b`)

// typesHint explains a syntax error that comes from type annotations in a JavaScript file.
func typesHint(text string, problem *finding.Problem) string {
	if flowPragma.MatchString(text) {
		return " (this file uses Flow, whose type syntax looplint cannot read)"
	}
	if strings.Contains(problem.Message, `":"`) || strings.HasSuffix(strings.TrimSpace(text[:problem.Start]), "type") {
		if _, _, asTypeScript := parse(problem.File, text, true); asTypeScript == nil {
			return " (this looks like a Flow or TypeScript type; looplint reads types in TypeScript files only)"
		}
	}
	return ""
}
