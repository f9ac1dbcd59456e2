// Signals, which reach a listener in the poll phase and otherwise have their default effect at once.

const core = require('../core');
const { codedError, invalidArgType, systemError } = require('../errors');
const { state } = require('../lifecycle');
const loop = require('../loop');

const HARMLESS = ['SIGCHLD', 'SIGCONT', 'SIGPIPE', 'SIGURG', 'SIGUSR1', 'SIGWINCH', 'SIGXFSZ'];
const STOPPING = ['SIGSTOP', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU'];
const lane = {};

/** @returns {Record<string, number>} */
const numbers = () => require('../os-constants').signals;

/** @param {string} name */
function receive(name) {
  const process = state.process && require('../../node/process');
  if (name !== 'SIGKILL' && process && process.listenerCount(name) > 0) {
    loop.io({ api: name, ref: false, lane }, () => process.emit(name, name, numbers()[name]));
  } else if (STOPPING.includes(name)) {
    loop.unsupported(`stopping a process with ${name}`);
  } else if (!HARMLESS.includes(name)) {
    core.terminate(128 + numbers()[name], name);
  }
}

/**
 * @param {number} pid
 * @param {string | number} [signal]
 */
function kill(pid, signal = 'SIGTERM') {
  if (pid != (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const name = Object.keys(numbers()).find((known) => known === signal || numbers()[known] === signal);
  if (!name && signal !== 0) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  if (!state.signalChild?.(pid, name) && !core.kill(Math.abs(pid), name ?? '')) throw systemError('ESRCH', 'kill');
  return true;
}

module.exports = { receive, kill };
