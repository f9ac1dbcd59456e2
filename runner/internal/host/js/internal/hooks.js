// Where the driver of a confirmation run steps in. All are unset when a program is only explained.

/**
 * @typedef {object} Command What a simulated command does.
 * @property {string | Uint8Array} [stdout]
 * @property {string | Uint8Array} [stderr]
 * @property {number} [code] Its exit code; 0 if left out.
 * @property {number} [ms] How long it runs; Infinity for a daemon.
 */

/**
 * @typedef {object} Hooks
 * @property {(specifier: string, from: string, resolved?: string) => { exports: unknown } | undefined} [foreignModule]
 *   Asked about every specifier but a built-in module's, with the file that it resolves to.
 *   An answer serves `require` and `import` alike: every named import is read from `exports`.
 * @property {(name: string) => any} [unmodelled]
 *   Asked about a built-in module, global or function that is not modelled. An answer takes its place.
 * @property {(name: string, exports: any) => void} [builtinLoaded]
 *   Called once for each built-in module, before the program gets it.
 * @property {(unit: import('./modules/native').Unit) => void} [fileLoaded] One of the program's files is about to run.
 * @property {(value: unknown, kind: 'text' | 'url' | 'port' | 'json') => any} [concrete]
 *   An API needs a real value of this kind. An answer replaces a made-up one; for JSON it is the parsed value.
 * @property {(module: string, name: string, args: any[]) => any[]} [realArguments] The same, for all of a call's arguments.
 * @property {(value: unknown) => boolean} [standsIn] Reports whether a value is a stub, which passes for any type.
 * @property {(server: any) => void} [listening] A net or http server has begun to accept connections.
 * @property {(port: number, host: string) => any} [unknownPeer]
 *   Nothing listens where the program connects. An answer is a net or http server to accept the connection.
 * @property {(path: string, want: 'file' | 'directory' | 'any') => string | string[] | undefined} [missingFile]
 *   A path is read that does not exist. An answer creates it: a file's text, or a directory's names.
 * @property {() => string | undefined} [missingInput] Standard input is read. An answer is all of it.
 * @property {(file: string, args: string[]) => Command | undefined} [unknownCommand]
 *   A command is started that is not simulated, or a Node script that does not exist.
 * @property {(name: string) => void} [overlook] The run goes on as if something that is not modelled had no effect.
 * @property {(kind: string, subject: any, detail?: any) => void} [note] Something happened that a probe may watch.
 */

/** @type {Hooks} */
const hooks = {};

module.exports = hooks;
