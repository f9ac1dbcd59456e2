// What cluster looks like on both sides: the module's object, and a Worker.

const EventEmitter = require('../../node/events');
const { heard, silent } = require('../net/audience');

class Worker extends EventEmitter {
  /** @type {boolean | undefined} */
  exitedAfterDisconnect;
  state = 'none';

  /**
   * @param {number} id
   * @param {any} process The ChildProcess in the primary, and `process` in the worker itself.
   */
  constructor(id, process) {
    super();
    this.id = id;
    this.process = process;
    process.on('error', (/** @type {Error} */ error) => this.emit('error', error));
    process.on('message', silent((/** @type {unknown[]} */ ...args) => this.emit('message', ...args), () => heard(this, 'message')));
  }

  /** @param {unknown[]} args */
  send(...args) {
    return this.process.send(...args);
  }

  isConnected() {
    return this.process.connected;
  }

  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  }
}

/** @type {any} */
const cluster = Object.assign(new EventEmitter(), { SCHED_NONE: 1, SCHED_RR: 2, Worker });

module.exports = { Worker, cluster };
