// Whether the program itself listens to an event. The order of events that nobody hears is not worth a search.

/** @type {WeakSet<Function>} */
const ours = new WeakSet();

/**
 * Marks a listener as the model's own, which shows the program nothing by itself.
 * @template {Function} T
 * @param {T} listener
 */
function silent(listener) {
  ours.add(listener);
  return listener;
}

/** @type {(emitter: any, ...events: string[]) => boolean} */
const heard = (emitter, ...events) => events.some((event) => emitter.listeners(event).some((/** @type {Function} */ each) => !ours.has(each)));

module.exports = { heard, silent };
