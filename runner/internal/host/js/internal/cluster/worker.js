// A worker: its servers get their connections from the primary.

const process = require('../../node/process');
const { Server } = require('../net/server');
const { network } = require('../net/wire');
const { Worker, cluster } = require('./base');

/** @typedef {Parameters<import('../net/server').Binder>} Request */

class OwnWorker extends Worker {
  state = 'online';

  /** @type {Map<string, Request>} Each server that listens or is about to, by the name that all workers give it. */
  #servers = new Map();
  #channel;

  /**
   * @param {number} id
   * @param {import('../child/channel')} channel
   */
  constructor(id, channel) {
    super(id, process);
    this.#channel = channel;
    channel.onInternal = (message) => this.#heard(message);
    Server.sharedBinder = (...request) => this.#listen(request);
    process.once('disconnect', () => {
      this.emit('disconnect');
      // Without having been asked to leave, a worker does not outlive its primary.
      if (!this.exitedAfterDisconnect) process.exit(0);
    });
    channel.sendInternal({ act: 'online' });
  }

  /** @param {Request} request */
  #listen(request) {
    const [place] = request;
    let key = JSON.stringify(place);
    while (this.#servers.has(key)) key += '+';
    this.#servers.set(key, request);
    this.#channel.sendInternal({ act: 'listen', key, place });
  }

  /** @param {{ act: string, key: string, end: number, place: import('../net/server').Place, taken: boolean }} message */
  #heard({ act, key, end, place, taken }) {
    const [wanted, accept, done, server] = this.#servers.get(key) ?? [];
    if (act === 'disconnect') {
      this.#leave();
    } else if (act === 'connection') {
      if (accept) accept(network.find(end));
      else network.find(end).reset();
    } else if (taken) {
      this.#servers.delete(key);
      done?.(null, place);
    } else {
      /** @type {any} */ (server).once('listening', () => this.#listening({ ...place, address: wanted?.address }));
      // The channel is what keeps a worker alive, so its servers have nothing to ref.
      done?.({ close: () => this.#close(key), setReferenced() {} }, place);
    }
  }

  /** @param {import('../net/server').Place} place */
  #listening({ address, port = -1, path }) {
    this.state = 'listening';
    const addressType = path ? -1 : address === '::1' ? 6 : 4;
    this.#channel.sendInternal({ act: 'listening', address: { addressType, address: path ?? (address === '::' ? null : address), port } });
  }

  /** @param {string} key */
  #close(key) {
    this.#servers.delete(key);
    this.#channel.sendInternal({ act: 'close', key });
  }

  /** Closes every server, and then the channel. */
  #leave() {
    this.exitedAfterDisconnect = true;
    const servers = [...this.#servers.values()].map((request) => /** @type {any} */ (request[3]));
    let left = servers.length + 1;
    const closed = () => --left === 0 && this.isConnected() && this.process.disconnect();
    for (const server of servers) server.close(closed);
    closed();
  }

  disconnect() {
    this.state = 'disconnecting';
    this.exitedAfterDisconnect = true;
    this.#channel.sendInternal({ act: 'leaving' });
    return this;
  }

  kill() {
    if (!this.isConnected()) process.exit(0);
    process.once('disconnect', () => process.exit(0));
    this.disconnect();
  }

  destroy() {
    this.kill();
  }
}

/** @param {import('../child/channel')} channel */
function join(channel) {
  const id = Number(process.env.NODE_UNIQUE_ID);
  delete process.env.NODE_UNIQUE_ID;
  Object.assign(cluster, { isMaster: false, isPrimary: false, isWorker: true, worker: new OwnWorker(id, channel) });
}

module.exports = { join };
