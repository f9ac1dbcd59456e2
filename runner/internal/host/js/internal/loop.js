// The event loop, as the built-in modules see it.

const core = require('./core');
const hooks = require('./hooks');

const { then } = Promise.prototype;
const settled = Promise.resolve();
const { apply } = Reflect;

/** An operation in flight, or a hold on the loop. */
class Waiter {
  #task;
  #ref;

  /**
   * @param {import('./core').Handle} task
   * @param {boolean} ref
   */
  constructor(task, ref) {
    this.#task = task;
    this.#ref = ref;
  }

  ref() {
    core.setRef(this.#task, (this.#ref = true));
  }

  unref() {
    core.setRef(this.#task, (this.#ref = false));
  }

  hasRef() {
    return this.#ref;
  }

  cancel() {
    core.cancel(this.#task);
  }

  release() {
    this.cancel();
  }
}

/** @type {(callback: (...args: any[]) => unknown, ...args: unknown[]) => void} */
const nextTick = (callback, ...args) => core.tick(args.length === 0 ? callback : () => apply(callback, undefined, args));

/** @param {() => unknown} callback */
function queueMicrotask(callback) {
  const run = () => {
    try {
      callback();
    } catch (error) {
      uncaught(error);
    }
  };
  core.nameNextReaction('queueMicrotask');
  apply(then, settled, [run]);
}

/** @type {(error: unknown, origin?: string) => void} */
const uncaught = (error, origin) => require('./process/faults').uncaught(error, origin);

/**
 * Synchronous work that takes a known time.
 * @param {number} ms
 * @param {string} api
 */
function block(ms, api) {
  hooks.note?.('block', api, ms);
  if (ms === Infinity) core.hang();
  core.block(ms);
}

/** @type {(name: string) => never} */
function unsupported(name) {
  return core.fail(`${name} is not modelled`);
}

/** @type {(fd: number, text: string) => void} */
function write(fd, text) {
  if (fd === 1) for (const giveWay of require('./lifecycle').state.beforePrint) giveWay();
  hooks.note?.('output', fd, text);
  core.write(fd, text);
}

/**
 * @typedef {object} Launch
 * @property {string} [main]
 * @property {string} [source] Code to run in place of a file.
 * @property {string[]} [argv] The arguments after the script's name.
 * @property {string[]} [execArgv]
 * @property {Record<string, string>} [env]
 * @property {string} cwd
 * @property {number} [after] How long it takes to start, in ms.
 * @property {{ module: string, data: string }} [setup] An embedded script whose export is called first.
 */

/**
 * Starts another Node process. The listeners are called while the child runs, not from this process's loop.
 * @param {Launch} launch
 * @param {{ output?(fd: number, text: string): void, exit(code: number | null, signal: string | null, ranOut: boolean): void }} listeners
 *   Without `output`, the child prints straight to the program's stdout and stderr.
 */
function spawn(launch, { output, exit }) {
  return core.spawn(JSON.stringify(launch), launch.after ?? 0, output, (code, signal, ranOut) => exit(signal ? null : code, signal || null, ranOut));
}

module.exports = {
  version: core.version(),
  nextTick,
  queueMicrotask,
  uncaught,
  block,
  unsupported,
  /** Stops the run as `unsupported` does, unless it is a confirmation, which admits it as an assumption. */
  overlook: (/** @type {string} */ name) => (hooks.overlook ?? unsupported)(name),
  /** All of standard input. */
  input: () => hooks.missingInput?.() ?? core.launch('stdin'),
  write,
  spawn,
  context: { get: core.getContext, set: core.setContext },

  /** @type {(operation: import('./core').Operation, callback: () => unknown) => Waiter} */
  io: (operation, callback) => new Waiter(core.io(operation, callback), operation.ref ?? true),
  /** @type {(api: string, detail?: unknown) => Waiter} */
  hold: (api, detail) => new Waiter(core.hold(api, detail), true),
  /** @type {import('./core').Core['pending']} */
  pending: (api, callback) => core.pending(api, callback),
  /** @type {import('./core').Core['closing']} */
  closing: (api, callback) => core.closing(api, callback),
  /**
   * An explorer's choice that needs no stall.
   * @type {import('./core').Core['choose']}
   */
  choose: (count, ...reasons) => core.choose(count, ...reasons),
  maxStall: () => core.maxStall(),
  polls: () => core.polls(),
  /** The time as the program reads it: a spin on it makes it pass. */
  now: () => core.now(),
  load: () => core.load(),
  peek: () => core.peek(),
  site: () => core.site(),
  current: () => core.current(),
  step: () => core.step(),
  waiting: () => core.waiting(),
  stop: () => core.stop(),
  /** Calls back once, when nothing is left but holds and timers. */
  onIdle: (/** @type {() => unknown} */ callback) => core.idle('idle', callback),
  /** Asks, when the loop has run dry and no exit code is set, for the code to exit with. */
  onExit: (/** @type {() => number | undefined} */ callback) => void require('./lifecycle').state.exitCodes.push(callback),
  /** Calls back when the process has ended, for whatever reason, while others go on. */
  onEnd: (/** @type {() => void} */ callback) => void require('./lifecycle').state.releases.push(callback),
};
