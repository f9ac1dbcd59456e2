// IP addresses, ports, and the arguments that name them.

const errors = require('../errors');
const hooks = require('../hooks');

/** @param {unknown} text */
const isIPv4 = (text) => /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(String(text));

/** @param {unknown} text */
function isIPv6(text) {
  const plain = String(text).replace(/%[\w.:-]+$/, '').replace(/:([^:]+)$/, (all, last) => (isIPv4(last) ? ':0:0' : all));
  const halves = plain.split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  const sized = halves.length === 2 ? groups.length < 8 : halves.length === 1 && groups.length === 8;
  return sized && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

/** @param {unknown} text */
const isIP = (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

/** @param {string} address */
const isLocal = (address) => /^((::ffff:)?127\.[\d.]+|0\.0\.0\.0|::1?)$/.test(address);

/**
 * @param {string} address
 * @param {number} port
 */
const endpoint = (address, port) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

/** @typedef {Partial<ReturnType<typeof endpoint>>} Endpoint */

/**
 * @param {unknown} port
 * @param {string} name
 */
function toPort(port, name) {
  port = hooks.concrete?.(port, 'port') ?? port;
  const number = typeof port === 'string' && port.trim() !== '' ? Number(port) : port;
  if (typeof number === 'number' && Number.isInteger(number) && number >= 0 && number < 65536) return number;
  const message = `${name} should be >= 0 and < 65536. Received ${errors.describeType(port)}.`;
  throw errors.codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/**
 * Reads (options), (path) or (port, host), each with a callback or without.
 * @param {any[]} args
 * @returns {[Record<string, any>, ((...args: any[]) => void) | undefined]}
 */
function readTarget(args) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [{ port: first === callback ? undefined : first, host: typeof second === 'string' ? second : undefined }, callback];
}

module.exports = { endpoint, isIP, isIPv4, isIPv6, isLocal, readTarget, toPort };
