// Programs mostly want only `now`, so the timeline of marks and measures loads when it is used.

const loop = require('../internal/loop');

const timeline = () => require('../internal/performance/timeline');

const performance = {
  now: () => loop.now(),
  /** @type {(name: string, options?: object) => object} */
  mark: (name, options) => timeline().mark(name, options),
  /** @type {(name: string, start?: any, end?: string) => object} */
  measure: (name, start, end) => timeline().measure(name, start, end),
  clearMarks: (/** @type {string} */ name) => timeline().clear(name, 'mark'),
  clearMeasures: (/** @type {string} */ name) => timeline().clear(name, 'measure'),
  getEntries: () => timeline().recorded.getEntries(),
  /** @type {(name: string, type?: string) => object[]} */
  getEntriesByName: (name, type) => timeline().recorded.getEntriesByName(name, type),
  getEntriesByType: (/** @type {string} */ type) => timeline().recorded.getEntriesByType(type),
  // No resource timings are recorded.
  clearResourceTimings() {},
  setResourceTimingBufferSize() {},
};

require('../internal/lazy')(performance, {
  timeOrigin: () => Math.round(Date.now() - loop.peek()),
  eventLoopUtilization: () => require('../internal/performance/loop-load').eventLoopUtilization,
});
require('../internal/unmodelled')(performance, 'performance', [
  'timerify', 'markResourceTiming', 'toJSON', 'addEventListener', 'removeEventListener', 'dispatchEvent',
]);

Object.defineProperty(performance, 'nodeTiming', { get: () => loop.unsupported('performance.nodeTiming') });

module.exports = require('../internal/singleton')('Performance', performance);
