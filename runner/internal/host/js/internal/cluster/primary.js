// The primary: starts workers, listens on their behalf, and deals connections to them in turn.

const process = require('../../node/process');
const loop = require('../loop');
const { heard, silent } = require('../net/audience');
const { Worker, cluster } = require('./base');

/** @typedef {import('../net/server').Place} Place */

/** One port or path, and the workers that asked for it. */
class Dealer {
  /** @type {RemoteWorker[]} The first gets the next connection. */
  workers = [];

  /**
   * @param {string} key
   * @param {Place} wanted
   */
  constructor(key, wanted) {
    this.key = key;
    require('../net/server').bindHere(wanted, (end) => this.#deal(end), (binding, place) => {
      this.binding = binding;
      this.place = place;
    });
    if (this.binding) dealers.set(key, this);
  }

  /** @param {import('../net/wire').End} end */
  #deal(end) {
    const worker = /** @type {RemoteWorker} */ (this.workers.shift());
    this.workers.push(worker);
    tell(worker, { act: 'connection', key: this.key, end: end.number });
  }

  /** @param {RemoteWorker} worker */
  remove(worker) {
    this.workers = this.workers.filter((other) => other !== worker);
    if (this.workers.length > 0) return;
    this.binding?.close();
    dealers.delete(this.key);
  }
}

/** @type {Map<string, Dealer>} */
const dealers = new Map();
let lastId = 0;

/** @param {RemoteWorker} worker */
const channelOf = (worker) => require('../child/child-process').channelOf.get(worker.process);

/** @type {(worker: RemoteWorker, message: object) => void} */
const tell = (worker, message) => channelOf(worker).sendInternal(message);

class RemoteWorker extends Worker {
  /**
   * @param {number} id
   * @param {any} child
   */
  constructor(id, child) {
    super(id, child);
    channelOf(this).onInternal = (/** @type {any} */ message) => this.#heard(message);
    this.on('message', silent((/** @type {unknown[]} */ ...args) => cluster.emit('message', this, ...args), () => heard(cluster, 'message')));
    child.once('exit', (/** @type {unknown[]} */ ...outcome) => this.#gone('dead', 'exit', outcome));
    const isHeard = () => heard(this, 'disconnect') || heard(cluster, 'disconnect');
    child.on('disconnect', silent(() => this.#gone('disconnected', 'disconnect', []), isHeard));
  }

  /** @param {{ act: string, key: string, place: Place, address: object }} message */
  #heard({ act, key, place, address }) {
    if (act === 'online') this.#announce('online', 'online', []);
    else if (act === 'listening') this.#announce('listening', 'listening', [address]);
    else if (act === 'listen') this.#listen(key, place);
    else if (act === 'close') dealers.get(key)?.remove(this);
    else if (act === 'leaving') this.disconnect();
  }

  /** @type {(key: string, place: Place) => void} */
  #listen(key, place) {
    if (this.exitedAfterDisconnect) return;
    const dealer = dealers.get(key) ?? new Dealer(key, place);
    dealer.workers.push(this);
    tell(this, { act: 'bound', key, place: dealer.place, taken: !dealer.binding });
  }

  /** @type {(state: string, event: string, args: unknown[]) => void} */
  #announce(state, event, args) {
    this.state = state;
    this.emit(event, ...args);
    cluster.emit(event, this, ...args);
  }

  /** @type {(state: string, event: string, args: unknown[]) => void} */
  #gone(state, event, args) {
    if (!this.isConnected()) this.#stopDealing();
    if (this.isDead() && !this.isConnected()) delete cluster.workers[this.id];
    this.exitedAfterDisconnect = Boolean(this.exitedAfterDisconnect);
    this.#announce(state, event, args);
  }

  #stopDealing() {
    for (const dealer of dealers.values()) dealer.remove(this);
  }

  disconnect() {
    this.exitedAfterDisconnect = true;
    tell(this, { act: 'disconnect' });
    this.#stopDealing();
    delete cluster.workers[this.id];
    return this;
  }

  /** @param {string} [signal] */
  kill(signal) {
    this.process.kill(signal);
  }

  /** @param {string} [signal] */
  destroy(signal) {
    this.kill(signal);
  }
}

/** @param {object} [settings] */
function setupPrimary(settings) {
  const defaults = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const current = (cluster.settings = { ...defaults, ...cluster.settings, ...settings });
  loop.nextTick(() => cluster.emit('setup', current));
}

/** @param {object} [env] */
function fork(env) {
  if (cluster.schedulingPolicy !== cluster.SCHED_RR) loop.unsupported('cluster.SCHED_NONE');
  setupPrimary();
  const id = ++lastId;
  const { exec, args, ...options } = cluster.settings;
  const child = require('../../node/child_process').fork(exec, args, { ...options, env: { ...process.env, ...env, NODE_UNIQUE_ID: id } });
  const worker = (cluster.workers[id] = new RemoteWorker(id, child));
  loop.nextTick(() => cluster.emit('fork', worker));
  return worker;
}

/** @param {() => void} [callback] */
function disconnect(callback = () => {}) {
  const connected = Object.values(cluster.workers).filter((worker) => worker.isConnected());
  let left = connected.length;
  if (left === 0) loop.nextTick(callback);
  for (const worker of connected) worker.disconnect().prependOnceListener('disconnect', () => --left === 0 && callback());
}

module.exports = Object.assign(cluster, {
  disconnect,
  fork,
  isMaster: true,
  isPrimary: true,
  isWorker: false,
  schedulingPolicy: cluster.SCHED_RR,
  settings: {},
  setupMaster: setupPrimary,
  setupPrimary,
  workers: {},
});
