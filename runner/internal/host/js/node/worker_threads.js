// The channels, on the main thread. Threads themselves are not modelled.

const defineLazily = require('../internal/lazy');

const ports = () => require('../internal/ports/port');
const environment = new Map();

module.exports = {
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  getEnvironmentData: (/** @type {unknown} */ key) => environment.get(key),
  isInternalThread: false,
  isMainThread: true,
  parentPort: null,
  resourceLimits: {},
  setEnvironmentData: (/** @type {unknown} */ key, /** @type {unknown} */ value) => void environment.set(key, value),
  threadId: 0,
  threadName: '',
  workerData: null,
};

defineLazily(module.exports, {
  BroadcastChannel: () => require('../internal/ports/broadcast'),
  MessageChannel: () => ports().MessageChannel,
  MessagePort: () => ports().MessagePort,
  receiveMessageOnPort: () => ports().receiveMessageOnPort,
});

if (require('../internal/loop').version >= 22) {
  defineLazily(module.exports, { markAsUncloneable: () => require('../internal/clone').markAsUncloneable });
}

require('../internal/unmodelled')(module.exports, 'worker_threads', [
  'Worker', 'isMarkedAsUntransferable', 'markAsUntransferable',
  'moveMessagePortToContext', 'postMessageToThread',
], ['locks']);
