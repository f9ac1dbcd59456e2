// Whether the program itself listens to an event. The order of events that nobody hears is not worth a search.

/** @type {WeakMap<Function, () => boolean>} */
const ours = new WeakMap();

/**
 * Marks a listener as the model's own, which shows the program nothing by itself.
 * @template {Function} T
 * @param {T} listener
 * @param {() => boolean} [passesOn] Whether it hands the event to a listener of the program's.
 */
function silent(listener, passesOn = () => false) {
  ours.set(listener, passesOn);
  return listener;
}

/** @type {(emitter: any, ...events: string[]) => boolean} */
const heard = (emitter, ...events) => events.some((event) => emitter.listeners(event).some((/** @type {Function} */ each) => ours.get(each)?.() ?? true));

module.exports = { heard, silent };
