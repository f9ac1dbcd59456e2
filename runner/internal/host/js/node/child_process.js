const { prepare, readArguments } = require('../internal/child/options');
const errors = require('../internal/errors');
const defineLazily = require('../internal/lazy');
const process = require('./process');

/** @type {(file: string, ...rest: any[]) => any} */
function spawn(file, ...rest) {
  const [args, options] = readArguments(rest);
  const { ChildProcess } = require('../internal/child/child-process');
  return new ChildProcess(prepare(file, args, options));
}

/** @type {(script: any, ...rest: any[]) => any} */
function fork(script, ...rest) {
  const [args, options] = readArguments(rest);
  const path = script?.href ? require('./url').fileURLToPath(script) : script;
  if (typeof path !== 'string') throw errors.invalidArgType('modulePath', ['string', 'Buffer', 'URL'], path);
  const given = options.stdio ?? (options.silent ? 'pipe' : 'inherit');
  const stdio = Array.isArray(given) ? given : [given, given, given, 'ipc'];
  if (!stdio.includes('ipc')) {
    throw errors.codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio");
  }
  return spawn(options.execPath ?? process.execPath, [...(options.execArgv ?? []), path, ...args], { ...options, stdio, shell: false });
}

/**
 * Gives exec or execFile the form that util.promisify returns.
 * @param {(file: string, ...rest: any[]) => unknown} start
 */
function promisifiable(start) {
  /** @type {(file: string, ...rest: any[]) => Promise<unknown>} */
  const promised = (file, ...rest) => {
    let child;
    const promise = new Promise((resolve, reject) => {
      child = start(file, ...rest, (/** @type {Error | null} */ error, /** @type {unknown} */ stdout, /** @type {unknown} */ stderr) => {
        if (error) reject(Object.assign(error, { stdout, stderr }));
        else resolve({ stdout, stderr });
      });
    });
    return Object.assign(promise, { child });
  };
  return Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), { value: promised, configurable: true });
}

module.exports = { fork, spawn };

defineLazily(module.exports, {
  ChildProcess: () => require('../internal/child/child-process').ChildProcess,
  exec: () => promisifiable(require('../internal/child/exec').exec),
  execFile: () => promisifiable(require('../internal/child/exec').execFile),
  execFileSync: () => require('../internal/child/sync').execFileSync,
  execSync: () => require('../internal/child/sync').execSync,
  spawnSync: () => require('../internal/child/sync').spawnSync,
});
