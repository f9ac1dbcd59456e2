// Names resolve as on a machine whose hosts file lists only localhost.

const loop = require('../loop');
const { isIP } = require('./address');

/** @typedef {{ address: string, family: number }} Found */

/**
 * @param {string} host
 * @param {(found: Found) => void} callback
 * @param {number} [family]
 */
function lookup(host, callback, family = 4) {
  if (isIP(host)) return loop.nextTick(callback, { address: host, family: isIP(host) });
  if (host.toLowerCase() !== 'localhost') loop.unsupported(`a look-up of the host ${host}`);
  loop.io({ api: 'dns.lookup', pool: true }, () => callback({ address: family === 6 ? '::1' : '127.0.0.1', family }));
}

/** The parts of the dns modules that need a name server. */
const QUERIES = [
  'Resolver', 'getServers', 'lookupService', 'reverse', 'setServers',
  ...['', '4', '6', 'Any', 'Caa', 'Cname', 'Mx', 'Naptr', 'Ns', 'Ptr', 'Soa', 'Srv', 'Tlsa', 'Txt'].map((type) => `resolve${type}`),
];

const errorNames = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT FILE NOMEM
  DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`.split(/\s+/);
const errorCodes = { ...Object.fromEntries(errorNames.map((name) => [name, `E${name}`])), EOF: 'EOF' };

// With one address to a name, the order is kept but changes nothing.
let order = 'verbatim';
const resultOrder = {
  getDefaultResultOrder: () => order,
  setDefaultResultOrder: (/** @type {string} */ value) => void (order = value),
};

module.exports = { QUERIES, errorCodes, lookup, resultOrder };
