// The Go half of the module systems: package load. All paths are absolute.

/** @typedef {{ file: string, line: number, column: number }} Site */

/**
 * @typedef {object} Binding Takes the export `name`, or the whole namespace, of a request and calls it `as`.
 * @property {number} request
 * @property {string} name
 * @property {string} as
 * @property {boolean} namespace
 */

/**
 * @typedef {object} ModuleRecord
 * @property {{ specifier: string, type: string, site: Site }[]} requests
 * @property {Binding[]} imports
 * @property {Binding[]} reexports
 * @property {number[]} stars The requests of `export * from`.
 * @property {string[]} exports The names of the module's own exports.
 * @property {boolean} hasAwait
 * @property {boolean} typed It is TypeScript, which may name types in imports and exports.
 */

/**
 * @typedef {object} Unit A compiled file.
 * @property {ModuleRecord | null} module Null for CommonJS.
 * @property {(words: string[]) => boolean} mentions Whether any of them occurs in its text.
 */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {() => string} string As a line of a stack.
 */

/**
 * @typedef {object} Native
 * @property {(from: string, specifier: string, importing: boolean) => string} resolve Empty if there is no such file.
 * @property {(from: string, specifier: string, site?: Site) => void} refuseUnseen
 * @property {(specifier: string) => string} builtin The name of the built-in module, or else empty.
 * @property {() => string[]} builtinNames
 * @property {(name: string) => boolean} isModelled
 * @property {(file: string) => string} read
 * @property {(file: string) => Unit} compile Stops the run on a syntax error.
 * @property {(unit: Unit, imports: object, importer: Function, language: object) => Function} instantiate
 * @property {(text: string) => Unit} compileText For `node -e`.
 * @property {(file: string) => Site} startOf
 * @property {(file: string, line: number, column: number) => void} placeNextReaction
 * @property {<T>(value: T) => T} polish
 * @property {() => Frame[]} frames
 */

/** @type {Native} */
module.exports = native('load');
