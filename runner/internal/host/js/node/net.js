const { isIP, isIPv4, isIPv6, readTarget } = require('../internal/net/address');
const { callable } = require('../internal/stream/callable');
const { Server } = require('../internal/net/server');
const Socket = require('../internal/net/socket');

/** @param {any[]} args */
function connect(...args) {
  const [options, callback] = readTarget(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

const CallableSocket = callable(Socket);

// Each name has one address here, so these settings are kept but change nothing.
let autoSelectFamily = true;
let attemptTimeout = 250;

module.exports = {
  Server: callable(Server),
  Socket: CallableSocket,
  Stream: CallableSocket,
  connect,
  createConnection: connect,
  /** @type {(options?: any, onConnection?: (socket: any) => void) => InstanceType<typeof Server>} */
  createServer: (options, onConnection) => new Server(options, onConnection),
  getDefaultAutoSelectFamily: () => autoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  isIP,
  isIPv4,
  isIPv6,
  setDefaultAutoSelectFamily: (/** @type {boolean} */ value) => void (autoSelectFamily = value),
  setDefaultAutoSelectFamilyAttemptTimeout: (/** @type {number} */ ms) => void (attemptTimeout = ms),
};

require('../internal/unmodelled')(module.exports, 'net', ['BlockList', 'SocketAddress', '_normalizeArgs']);
