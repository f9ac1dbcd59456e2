// Package resolve finds the file that an import names, and decides whether a file is an ES module.
//
// It accepts what Node accepts and also what TypeScript and bundlers do (a missing extension, ".js" for
// ".ts", tsconfig paths), since a project's sources are often not what Node finally runs.
// Paths are slash paths within the project, as in io/fs.
package resolve

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/cache"
	"github.com/ije/esbuild-internal/config"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
	"github.com/ije/esbuild-internal/resolver"
)

// Kind is how a module is asked for, which selects among a package's conditional exports.
type Kind ast.ImportKind

// The kinds.
const (
	Import  = Kind(ast.ImportStmt)
	Require = Kind(ast.ImportRequire)
)

// Format is what a file's extension and package.json say about it.
type Format int

// The formats.
const (
	Ambiguous Format = iota // its syntax decides
	CommonJS
	Module
)

// Resolver is safe for concurrent use. It remembers directories, so make a new one when files change.
type Resolver struct {
	tree      tree
	esbuild   *resolver.Resolver
	found     memo[request, string]
	realPaths memo[string, string]
}

type request struct {
	dir, specifier string
	kind           Kind
}

// New makes a resolver for a project.
func New(files fs.FS) *Resolver {
	options := config.Options{
		Platform:       config.PlatformNode,
		MainFields:     []string{"main"},
		Conditions:     []string{"module-sync"},
		ExtensionOrder: []string{".js", ".json", ".node", ".ts", ".tsx", ".jsx"},
		ExtensionToLoader: map[string]config.Loader{
			".js": config.LoaderJS, ".jsx": config.LoaderJSX, ".json": config.LoaderJSON,
			".ts": config.LoaderTS, ".tsx": config.LoaderTSX,
		},
	}
	log := logger.NewDeferLog(logger.DeferLogNoVerboseOrDebug, nil)
	tree := newTree(files)
	return &Resolver{tree: tree, esbuild: resolver.NewResolver(config.BuildCall, tree, log, cache.MakeCacheSet(), &options)}
}

// Resolve returns the file that specifier names in the file from, with symbolic links followed.
// A specifier that starts with a slash is taken from the project's root. Built-in modules do not resolve.
func (r *Resolver) Resolve(from, specifier string, kind Kind) (string, bool) {
	if leavesRoot(from, specifier) {
		return "", false
	}
	file := r.found.get(request{path.Dir("/" + from), specifier, kind}, r.find)
	return file, file != ""
}

func (r *Resolver) find(wanted request) string {
	found, _ := r.esbuild.Resolve(wanted.dir, wanted.specifier, ast.ImportKind(wanted.kind))
	if found == nil || found.PathPair.Primary.Namespace != "file" || found.DifferentCase != nil {
		return ""
	}
	return r.realPaths.get(inProject(found.PathPair.Primary.Text), r.realPath)
}

// leavesRoot spots "../x" from the root, which as an absolute path would wrongly clean to "/x".
func leavesRoot(from, specifier string) bool {
	return strings.HasPrefix(specifier, ".") && !fs.ValidPath(path.Join(path.Dir(from), specifier))
}

// builtins maps each built-in module to whether it can be named without "node:".
var builtins = func() map[string]bool {
	names := map[string]bool{
		"inspector/promises": true, "readline/promises": true,
		"sea": false, "sqlite": false, "test": false, "test/reporters": false,
	}
	maps.Copy(names, resolver.BuiltInNodeModules)
	return names
}()

// Builtin returns the name, without "node:", of the built-in module that specifier names.
func Builtin(specifier string) (string, bool) {
	name, prefixed := strings.CutPrefix(specifier, "node:")
	bare, known := builtins[name]
	return name, known && (bare || prefixed)
}

// BuiltinNames lists, in order, the built-in modules that can be named without "node:".
func BuiltinNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(builtins)), func(name string) bool { return !builtins[name] })
}

// Format tells how Node would treat a file without looking inside it.
func (r *Resolver) Format(file string) Format {
	switch path.Ext(file) {
	case ".mjs", ".mts":
		return Module
	case ".cjs", ".cts":
		return CommonJS
	}
	switch declared := r.surroundings(file).ModuleTypeData.Type; {
	case declared.IsESM():
		return Module
	case declared.IsCommonJS():
		return CommonJS
	}
	return Ambiguous
}

// IsModule tells whether Node runs a file as an ES module. Where nothing is declared, an import or
// export statement, import.meta or top-level await makes it one, and so does a declaration that
// would clash with a variable of CommonJS.
func (r *Resolver) IsModule(file string, tree *js_ast.AST) bool {
	format := r.Format(file)
	return format == Module || format == Ambiguous && (tree.ExportsKind == js_ast.ExportsESM || redeclaresCommonJS(tree))
}

func redeclaresCommonJS(tree *js_ast.AST) bool {
	return slices.ContainsFunc([]string{"require", "module", "exports", "__filename", "__dirname"}, func(name string) bool {
		member, declared := tree.ModuleScope.Members[name]
		lexical := []ast.SymbolKind{ast.SymbolConst, ast.SymbolClass, ast.SymbolOther}
		return declared && slices.Contains(lexical, tree.Symbols[member.Ref.InnerIndex].Kind)
	})
}

// TSConfig returns the compiler options that apply to a file. The first is nil without a tsconfig.json.
func (r *Resolver) TSConfig(file string) (*config.TSConfig, config.TSConfigJSX) {
	found := r.surroundings(file)
	return found.TSConfig, found.TSConfigJSX
}

// MayBeCompiled reports whether a file is TypeScript under a tsconfig.json, which may turn its imports into CommonJS.
func (r *Resolver) MayBeCompiled(file string) bool {
	return strings.HasPrefix(path.Ext(file), ".ts") && r.surroundings(file).TSConfig != nil
}

// surroundings resolves a file from its own directory, for what package.json and tsconfig.json say of it.
func (r *Resolver) surroundings(file string) *resolver.ResolveResult {
	if found, _ := r.esbuild.Resolve(path.Dir("/"+file), "/"+file, ast.ImportEntryPoint); found != nil {
		return found
	}
	return &resolver.ResolveResult{}
}
