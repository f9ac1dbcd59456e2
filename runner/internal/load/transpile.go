package load

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
	"github.com/ije/esbuild-internal/config"

	"github.com/looplint/looplint/internal/resolve"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/trace"
)

var dialects = map[string]api.Loader{
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX, ".jsx": api.LoaderJSX,
}

// transpile replaces a unit's TypeScript or JSX with JavaScript. Nothing that bears on timing is lowered.
func (l *Loader) transpile(u *unit) *trace.Failure {
	dialect, ok := dialects[path.Ext(u.file)]
	if !ok {
		return nil
	}
	settings := compilerOptions(l.resolver.TSConfig(u.file))
	options := api.TransformOptions{
		Loader:         dialect,
		Sourcefile:     u.file,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		Supported:      map[string]bool{"decorators": false},
		TsconfigRaw:    settings.String(),
	}
	if l.resolver.Format(u.file) == resolve.CommonJS {
		options.Format = api.FormatCommonJS // as tsc compiles import statements in such a file
	}
	result := api.Transform(u.text, options)
	if len(result.Errors) > 0 && strings.HasPrefix(result.Errors[0].Text, "Parameter decorators") {
		// Only TypeScript's older dialect has them, so the file is in it whatever the configuration says.
		settings["experimentalDecorators"] = true
		options.TsconfigRaw = settings.String()
		result = api.Transform(u.text, options)
	}
	if len(result.Errors) > 0 {
		return transpileFailure(u.file, result.Errors[0])
	}
	// A file of types alone has no mappings, which the library takes for an error. Nothing in it runs.
	u.origin, _ = sourcemap.Parse("", result.Map)
	u.text = string(result.Code)
	return nil
}

func transpileFailure(file string, message api.Message) *trace.Failure {
	site := trace.Site{File: file}
	if at := message.Location; at != nil {
		site.Line, site.Column = at.Line, source.NewLines(at.LineText).Position(at.Column).Column
	}
	return &trace.Failure{Site: site, Message: "syntax error: " + message.Text}
}

// tsconfig holds the compiler options that change what the code does.
type tsconfig map[string]any

func (c tsconfig) String() string {
	text, _ := json.Marshal(map[string]any{"compilerOptions": c}) // strings and booleans cannot fail
	return string(text)
}

func compilerOptions(ts *config.TSConfig, jsx config.TSConfigJSX) tsconfig {
	// Node only strips types, so without a tsconfig.json an import runs even if nothing uses its names.
	options := tsconfig{"importsNotUsedAsValues": "preserve"}
	if ts != nil {
		options = tsconfig{
			"experimentalDecorators": ts.ExperimentalDecorators == config.True,
			"verbatimModuleSyntax":   ts.VerbatimModuleSyntax == config.True,
			"useDefineForClassFields": ts.UseDefineForClassFields == config.True ||
				ts.UseDefineForClassFields == config.Unspecified && ts.Target != config.TSTargetBelowES2022,
		}
	}
	if jsx.JSX == config.TSJSXReactJSX || jsx.JSX == config.TSJSXReactJSXDev {
		options["jsx"] = "react-jsx"
	}
	if jsx.JSXImportSource != nil {
		options["jsxImportSource"] = *jsx.JSXImportSource
	}
	if jsx.JSXFactory != nil {
		options["jsxFactory"] = strings.Join(jsx.JSXFactory, ".")
	}
	if jsx.JSXFragmentFactory != nil {
		options["jsxFragmentFactory"] = strings.Join(jsx.JSXFragmentFactory, ".")
	}
	return options
}
