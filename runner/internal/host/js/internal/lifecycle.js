// The start and end of a process. Go calls these functions.

const core = require('./core');
const hooks = require('./hooks');

const state = {
  /**
   * The `process` object, once something has asked for it. Until then nobody can be listening.
   * @type {{ emit(name: string, ...args: unknown[]): boolean } | undefined}
   */
  process: undefined,
  /** @type {number | undefined} */
  exitCode: undefined,
  exiting: false,
  /** How many exceptions have gone uncaught. */
  faults: 0,
  /** @type {(() => number | undefined)[]} */
  exitCodes: [],
  /** @type {(() => void)[]} */
  releases: [],
  /** @type {(() => string) | undefined} Says what the run showed, once it is over. */
  observer: undefined,
  /**
   * Signals a simulated child, or a group if the pid is negative, and says whether there is one.
   * @type {((pid: number, name: string | undefined) => boolean) | undefined}
   */
  signalChild: undefined,
  /** @type {(() => void)[]} Each lets something else that writes to stdout go first. */
  beforePrint: [],
};

function start() {
  const setup = core.launch('setupModule');
  if (setup) require('../' + setup)(core.launch('setupData'));
  const main = core.launch('main');
  if (main) require('./modules').runMain(main);
  else require('./modules').runSource(core.launch('source'), core.launch('cwd'));
}

/**
 * Tells the listeners, once, that the process is about to end.
 * @param {boolean} explicit
 */
function announceExit(explicit) {
  if (state.exiting) return;
  state.exiting = true;
  hooks.note?.('exit', state.exitCode ?? 0, explicit);
  state.process?.emit('exit', state.exitCode ?? 0);
}

function exit() {
  for (const suggest of state.exitCodes) state.exitCode ??= suggest();
  announceExit(false);
}

const faults = () => require('./process/faults');

module.exports = {
  state,
  announceExit,
  start,
  exit,
  invoke: (/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args),
  beforeExit: () => state.process?.emit('beforeExit', state.exitCode ?? 0),
  leave: () => core.terminate(state.exitCode ?? 0, ''),
  release: () => state.releases.forEach((release) => release()),
  observe: () => state.observer?.(),
  uncaught: (/** @type {unknown} */ error) => faults().uncaught(error),
  signal: (/** @type {string} */ name) => require('./process/signals').receive(name),
  /** @type {(event: 'unhandledRejection' | 'rejectionHandled', promise: Promise<unknown>, reason: unknown) => () => void} */
  reporter: (event, promise, reason) => () => faults()[event](promise, reason),
};
