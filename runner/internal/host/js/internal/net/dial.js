// From a host and port, or a path, to the client's end of a connection.

const errors = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');
const { endpoint, isIP, isLocal, toPort } = require('./address');
const { lookup } = require('./lookup');
const { network, pid } = require('./wire');

/** @typedef {import('./address').Endpoint} Endpoint */
/** @typedef {import('./connection')} Connection */
/** @typedef {(error: Error | null, local?: Endpoint, remote?: Endpoint) => void} Outcome */

/**
 * @param {Connection} connection
 * @param {string} path
 * @param {Outcome} done
 */
function dialPath(connection, path, done) {
  const end = network.connect(pid, socketName(path), 0) ?? hooks.unknownPeer?.(0, path)?.acceptDirectly();
  if (end) connection.connect(end, () => done(null, {}, {}));
  else loop.pending('net.connect', () => done(errors.systemError('ENOENT', 'connect', { address: path })));
}

/**
 * @param {Connection} connection
 * @param {{ host: string, address: string, port: number }} target
 * @param {Outcome} done
 */
function dialAddress(connection, { host, address, port }, done) {
  const localPort = network.freePort();
  const local = isLocal(address);
  const end = (local ? network.connect(pid, String(port), localPort) : null) ?? hooks.unknownPeer?.(port, host)?.acceptDirectly();
  if (!end && !local) loop.unsupported(`a connection to ${host}:${port}`);
  connection.connect(end ?? null, () => {
    if (!end || end.takeReset()) done(errors.systemError(end ? 'ECONNRESET' : 'ECONNREFUSED', 'connect', { address, port }));
    else done(null, endpoint(isIP(address) === 6 ? '::1' : '127.0.0.1', localPort), endpoint(address, port));
  });
}

/**
 * @param {any} socket Hears of the look-up.
 * @param {Connection} connection
 * @param {Record<string, any>} options
 * @param {Outcome} done
 */
function dial(socket, connection, options, done) {
  if (options.path) return dialPath(connection, options.path, done);
  const port = toPort(options.port ?? 0, 'Port');
  const host = options.host || 'localhost';
  /** @param {string} address */
  const proceed = (address) => connection.closed || dialAddress(connection, { host, address, port }, done);
  /** @type {(error: Error | null, found?: import('./lookup').Found) => void} */
  const resolved = (error, found) => {
    socket.emit('lookup', error, found?.address, found?.family, host);
    if (found) proceed(found.address);
    else loop.nextTick(done, error);
  };
  if (isIP(host)) loop.nextTick(proceed, host);
  else if (options.lookup) options.lookup(host, { all: true }, (/** @type {any} */ error, /** @type {any} */ all) => resolved(error, all?.[0]));
  else if (host.toLowerCase() === 'localhost') lookup(host, (found) => resolved(null, found), options.family || 4);
  else if (hooks.unknownPeer) loop.nextTick(proceed, host);
  else loop.unsupported(`a connection to ${host}:${port}`);
}

/** @param {string} path */
const socketName = (path) => require('../../node/path').resolve(path);

module.exports = { dial, socketName };
