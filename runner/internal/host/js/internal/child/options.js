// From the arguments of spawn and its kin to a command that can be run.

const process = require('../../node/process');
const errors = require('../errors');
const { validateAbortSignal, validateInteger, validateObject, validateString } = require('../validate');
const { signalName } = require('./signals');

/** How much output exec and the blocking calls collect by default. */
const MAX_BUFFER = 1024 * 1024;

/** @typedef {Record<string, any>} Options */

/**
 * @typedef {object} Launch
 * @property {string} file
 * @property {string[]} args
 * @property {Options} options As the program gave them.
 * @property {Record<string, string>} env
 * @property {string} cwd
 * @property {any[]} stdio At least three entries, each 'pipe', 'ignore', 'ipc', a descriptor or a stream.
 * @property {string} killSignal
 */

/**
 * Reads what follows the file: arguments, options and a callback, any of which may be left out.
 * @param {any[]} rest
 * @returns {[unknown[], Options, ((...args: any[]) => void) | undefined]}
 */
function readArguments(rest) {
  const callback = rest.find((arg) => typeof arg === 'function');
  const [first, second] = rest.filter((arg) => arg !== callback || !callback);
  if (first !== undefined && typeof first !== 'object') throw errors.invalidArgType('args', 'object', first);
  const [args, options] = Array.isArray(first) ? [first, second] : [[], first ?? second];
  validateObject(options ?? {}, 'options');
  return [args, options ?? {}, callback];
}

/** @param {unknown} stdio */
function readStdio(stdio = 'pipe') {
  if (!Array.isArray(stdio) && !['pipe', 'overlapped', 'ignore', 'inherit'].includes(String(stdio))) throw errors.invalidArgValue('stdio', stdio);
  const given = Array.isArray(stdio) ? stdio : [stdio, stdio, stdio];
  if (given.filter((entry) => entry === 'ipc').length > 1) throw errors.codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  return Array.from({ length: Math.max(3, given.length) }, (_, fd) => {
    const entry = given[fd] ?? (fd < 3 ? 'pipe' : 'ignore');
    if (entry === 'inherit') return fd;
    if (typeof entry !== 'string') return typeof entry.fd === 'number' ? entry.fd : entry;
    if (!['pipe', 'overlapped', 'ignore', 'ipc'].includes(entry)) throw errors.invalidArgValue('stdio', entry);
    return entry === 'overlapped' ? 'pipe' : entry;
  });
}

/** @type {(file: string, args: unknown[], options: Options) => Launch} */
function prepare(file, args, options) {
  validateString(file, 'file');
  if (file === '') throw errors.invalidArgValue('file', file, 'cannot be empty');
  validateAbortSignal(options.signal, 'options.signal');
  validateInteger(options.timeout ?? 0, 'timeout', 0);
  const { shell, cwd = '' } = options;
  const variables = Object.entries(options.env ?? process.env).filter(([, value]) => value !== undefined);
  return {
    file: shell ? (typeof shell === 'string' ? shell : '/bin/sh') : file,
    args: shell ? ['-c', [file, ...args].join(' ')] : args.map(String),
    options,
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    cwd: require('../../node/path').resolve(cwd?.href ? require('../../node/url').fileURLToPath(cwd) : cwd ?? ''),
    stdio: readStdio(options.stdio),
    killSignal: options.killSignal === undefined ? 'SIGTERM' : signalName(options.killSignal),
  };
}

/**
 * What the launch runs; undefined if the program or the directory is not there.
 * @param {Launch} launch
 */
function mainOf({ file, args, cwd, options }) {
  if (options.cwd && !require('../hooks').unknownCommand && !require('./disk').exists(cwd, '.')) return undefined;
  return require('./commands').findCommand(file, args, cwd);
}

/** @type {(code: string, call: string, launch: Launch) => Error} */
const launchError = (code, call, { file, args }) => Object.assign(errors.systemError(code, `${call} ${file}`, { path: file }), { spawnargs: args });

module.exports = { MAX_BUFFER, launchError, mainOf, prepare, readArguments };
