// The in-memory kernel. The Go package wire documents each call.

/**
 * @typedef {object} End One side of a connection.
 * @property {number} number
 * @property {number} peerPort
 * @property {(pid: number, wake: () => void) => void} claim
 * @property {() => boolean} remote
 * @property {() => number} unread
 * @property {() => boolean} readable
 * @property {() => boolean} writable
 * @property {() => boolean} hungUp
 * @property {(data: Uint8Array) => number} write
 * @property {() => boolean} takeReset
 * @property {() => void} shutdown
 * @property {() => void} close
 * @property {() => void} reset
 */

/** @typedef {{ next(): End | null, accept(): End, close(): void }} Listener */

/**
 * @typedef {object} Network
 * @property {(pid: number) => [End, End]} pipe
 * @property {(pid: number, capacity: number) => [End, End]} pair
 * @property {(number: number) => End} find
 * @property {() => number} freePort
 * @property {(pid: number, name: string, wake: () => void) => Listener | null} listen
 * @property {(pid: number, name: string, fromPort: number) => End | null} connect
 * @property {(pid: number) => void} release
 */

const { Buffer } = require('../../node/buffer');
const core = require('../core');
const loop = require('../loop');

/** @type {{ network: Network, read(end: End, writes: number): ArrayBuffer }} */
const wire = native('wire');

/**
 * Takes the data of up to that many of the peer's writes.
 * @param {End} end
 */
const read = (end, writes = end.unread()) => Buffer.from(wire.read(end, writes));

const pid = core.pid();
loop.onEnd(() => wire.network.release(pid));

module.exports = { network: wire.network, pid, read };
