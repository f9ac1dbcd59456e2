// A bound port or path, which hands over one waiting connection in each poll, as libuv does.

const Descriptor = require('./descriptor');
const { network, pid } = require('./wire');

/** @typedef {import('./wire').End} End */

class Listener {
  #bound;
  #onConnection;

  /**
   * @param {import('./wire').Listener} bound
   * @param {(end: End) => void} onConnection
   * @param {unknown} server
   */
  constructor(bound, onConnection, server) {
    this.#bound = bound;
    this.#onConnection = onConnection;
    this.descriptor = new Descriptor('server', this, server);
    this.descriptor.watch();
  }

  /**
   * @param {string} name A port number or a socket's absolute path.
   * @param {(end: End) => void} onConnection
   * @param {unknown} [server]
   * @returns {Listener | null} Null if the name is taken.
   */
  static bind(name, onConnection, server) {
    const bound = network.listen(pid, name, () => listener?.descriptor.update());
    /** @type {Listener | null} */
    const listener = bound && new Listener(bound, onConnection, server);
    return listener;
  }

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    this.descriptor.setReferenced(referenced);
  }

  close() {
    this.#bound.close();
    this.descriptor.close();
  }

  active() {
    return true;
  }

  ready() {
    return this.#bound.next() !== null;
  }

  remote() {
    return this.#bound.next()?.remote() === true;
  }

  fire() {
    const end = this.#bound.accept();
    this.descriptor.update();
    this.#onConnection(end);
  }
}

module.exports = Listener;
