const { isIP } = require('../../internal/net/address');
const { QUERIES, errorCodes, resultOrder } = require('../../internal/net/lookup');

/** @type {(host: string, options?: any) => Promise<unknown>} */
function lookup(host, options) {
  return new Promise((resolve) => {
    /** @type {(error: null, address: unknown, family?: number) => void} */
    const found = (_, address, family) => resolve(options?.all ? address : { address, family });
    if (isIP(host)) found(null, options?.all ? [{ address: host, family: isIP(host) }] : host, isIP(host));
    else require('../dns').lookup(host, options, found);
  });
}

module.exports = { lookup, ...errorCodes, ...resultOrder };

require('../../internal/unmodelled')(module.exports, 'dns.promises', QUERIES);
