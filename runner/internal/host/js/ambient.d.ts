// What the embedded scripts are handed besides the language's own globals.

declare function require(path: string): any;
declare var module: { exports: any };

/** The Go half of a module. The caller states its type. */
declare function native(name: string): any;
