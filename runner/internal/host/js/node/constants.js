// The older, flat home of the constants that fs and os have. Those of crypto and libuv, and the rarer errors, are not modelled.

const loop = require('../internal/loop');

const { errno, priority, signals } = Reflect.get(require('./os'), 'constants');

const UNMODELLED = /^(E[A-Z2]+$|SIG(IOT|POLL)$|(RTLD|UV|SSL|OPENSSL|ENGINE|DH|RSA|TLS1|POINT)_|default(Core)?CipherList$)/;

module.exports = new Proxy(Object.freeze({ ...errno, ...priority, ...signals, ...require('../internal/fs/constants') }), {
  get(known, key) {
    if (typeof key === 'string' && !(key in known) && UNMODELLED.test(key)) loop.unsupported(`constants.${key}`);
    return Reflect.get(known, key);
  },
});
