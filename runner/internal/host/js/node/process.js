const core = require('../internal/core');
const hooks = require('../internal/hooks');
const defineLazily = require('../internal/lazy');
const { announceExit, state } = require('../internal/lifecycle');
const EventEmitter = require('./events');

const EXEC_PATH = '/usr/bin/node';
const USER_ID = 1000;

const errors = () => require('../internal/errors');
const validate = () => require('../internal/validate');
const facts = () => require('../internal/process/facts');
const stdio = () => require('../internal/process/stdio');
const warnings = () => require('../internal/process/warnings');
const capture = () => require('../internal/process/faults').capture;

let directory = core.launch('cwd');

/** @param {string} path */
function chdir(path) {
  if (hooks.concrete?.(path, 'text')) return; // a directory that only a stub knows of
  validate().validateString(path, 'directory');
  const target = require('./path').resolve(directory, path);
  const stats = Reflect.get(require('./fs'), 'statSync')(target, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) throw errors().systemError(stats ? 'ENOTDIR' : 'ENOENT', 'chdir', { path: directory, dest: path });
  directory = target;
}

/** @param {unknown} code */
function setExitCode(code) {
  if (code === undefined || code === null) return void (state.exitCode = undefined);
  const number = typeof code === 'string' && code !== '' && Number.isInteger(+code) ? +code : code;
  validate().validateInteger(number, 'code');
  state.exitCode = Number(number);
}

/** @param {unknown} [code] */
function exit(code) {
  if (code !== undefined) setExitCode(code);
  announceExit(true);
  core.terminate(state.exitCode ?? 0, '');
}

/** @type {(callback: (...args: any[]) => unknown, ...args: unknown[]) => void} */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') validate().validateFunction(callback, 'callback');
  if (!state.exiting) core.tick(args.length === 0 ? callback : () => callback(...args));
}

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== 'function') throw errors().invalidArgType('fn', ['Function', 'null'], callback);
  if (callback && capture().callback) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw errors().codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  capture().callback = callback;
}

const emitter = Object.assign(new EventEmitter(), {
  title: 'node',
  platform: 'linux',
  arch: 'x64',
  argv0: 'node',
  execPath: EXEC_PATH,
  pid: core.pid(),
  ppid: core.launch('ppid'),
  umask: () => 0o22,
  getuid: () => USER_ID,
  geteuid: () => USER_ID,
  getgid: () => USER_ID,
  getegid: () => USER_ID,
  getgroups: () => [USER_ID],
  domain: null,
  debugPort: 9229,
  // Stacks name the source as written either way.
  sourceMapsEnabled: false,
  setSourceMapsEnabled: (/** @type {boolean} */ enabled) => void Reflect.set(emitter, 'sourceMapsEnabled', enabled),
  cwd: () => directory,
  chdir,
  exit,
  nextTick,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => capture().callback !== null,
  abort: () => require('../internal/process/signals').receive('SIGABRT'),
  /** @type {(pid: number, signal?: string | number) => boolean} */
  kill: (pid, signal) => require('../internal/process/signals').kill(pid, signal),
  /** @type {(warning: string | Error, typeOrOptions?: unknown, code?: unknown) => void} */
  emitWarning: (warning, typeOrOptions, code) => warnings().emitWarning(warning, typeOrOptions, code),
  getBuiltinModule(/** @type {string} */ id) {
    const { isBuiltin, createRequire } = require('./module');
    return isBuiltin(id) ? createRequire(`${directory}/`)(id) : undefined;
  },
});

Object.defineProperties(emitter, {
  [Symbol.toStringTag]: { value: 'process', writable: true },
  exitCode: { get: () => state.exitCode, set: setExitCode, enumerable: true },
  _exiting: { get: () => state.exiting },
});

const process = defineLazily(emitter, {
  argv: () => [EXEC_PATH, core.launch('main')].filter(Boolean).concat(JSON.parse(core.launch('argv')) ?? []),
  execArgv: () => JSON.parse(core.launch('execArgv')) ?? [],
  mainModule: () => require('../internal/modules/commonjs').mainModule(),
  stdin: () => stdio().input(),
  stdout: () => stdio().output(1),
  stderr: () => stdio().output(2),
  env: () => facts().env,
  versions: () => facts().versions,
  version: () => facts().version,
  release: () => facts().release,
  features: () => facts().features,
  config: () => facts().config,
  hrtime: () => facts().hrtime,
  memoryUsage: () => facts().memoryUsage,
  getActiveResourcesInfo: () => facts().getActiveResourcesInfo,
  uptime: () => facts().uptime,
  cpuUsage: () => facts().cpuUsage,
});

require('../internal/unmodelled')(process, 'process', [
  'binding', 'dlopen', 'execve', 'loadEnvFile', 'resourceUsage', 'setuid', 'setgid', '_getActiveHandles', '_getActiveRequests',
  'availableMemory', 'constrainedMemory', 'openStdin', 'reallyExit', 'ref', 'unref', 'threadCpuUsage',
  'initgroups', 'setgroups', 'setegid', 'seteuid', '_rawDebug', '_tickCallback', ...(core.version() < 24 ? ['assert'] : []),
], ['allowedNodeEnvironmentFlags', 'finalization', 'moduleLoadList', 'report']);

process.on('warning', (/** @type {Error} */ warning) => warnings().print(warning));
process.on('newListener', (/** @type {unknown} */ name) => {
  if (name === 'multipleResolves' && core.version() < 26) require('../internal/loop').unsupported("the 'multipleResolves' event");
});
state.process = process;
module.exports = process;
