// The older, flat home of the constants that fs and os have. Those of crypto are not modelled.

const loop = require('../internal/loop');

const { dlopen, errno, priority, signals } = require('../internal/os-constants');

const UNMODELLED = /^((SSL|OPENSSL|ENGINE|DH|RSA|TLS1|POINT)_|default(Core)?CipherList$)/;

module.exports = new Proxy(Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...require('../internal/fs/constants') }), {
  get(known, key) {
    if (typeof key === 'string' && !(key in known) && UNMODELLED.test(key)) loop.unsupported(`constants.${key}`);
    return Reflect.get(known, key);
  },
});
