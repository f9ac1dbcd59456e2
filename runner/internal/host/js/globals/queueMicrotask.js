const loop = require('../internal/loop');

/** @param {() => unknown} callback */
module.exports = function queueMicrotask(callback) {
  if (typeof callback !== 'function') require('../internal/validate').validateFunction(callback, 'callback');
  loop.queueMicrotask(callback);
};
