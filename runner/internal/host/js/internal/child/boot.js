// Runs in a child Node process before its script, and connects it to what its parent gave it.

const process = require('../../node/process');
const defineLazily = require('../lazy');

/** @typedef {{ stdin?: number, channel?: number, script?: string }} Inheritance Its pipe ends' numbers, and its script as named. */

/** @type {(api: string, number: number) => import('../net/connection')} */
function open(api, number) {
  const Connection = require('../net/connection');
  return new Connection(api, require('../net/wire').network.find(number), process);
}

/** @param {number} number */
function openStdin(number) {
  const Socket = require('../net/socket');
  const stdin = new Socket({ handle: open('process.stdin', number), writable: false, manualStart: true });
  // A paused stdin does not keep the process alive.
  stdin.on('pause', () => process.nextTick(() => stdin.readableFlowing || stdin._handle?.stopReading()));
  stdin.on('resume', () => stdin._handle?.startReading());
  return Object.assign(stdin, { fd: 0 });
}

/** @param {number} number */
function openChannel(number) {
  const Channel = require('./channel');
  const channel = new Channel(process, open('ipc channel', number));
  channel.holdOnlyWhileHeard();
  if (process.env.NODE_UNIQUE_ID) require('../cluster/worker').join(channel);
}

/** @param {string} data */
module.exports = function boot(data) {
  /** @type {Inheritance} */
  const { stdin, channel, script } = JSON.parse(data);
  if (script) process.argv[1] = script;
  if (stdin !== undefined) defineLazily(process, { stdin: () => openStdin(stdin) });
  if (channel !== undefined) openChannel(channel);
};
