// Observers hear of marks and measures in one batch, in the check phase.
// orders: 1
const { performance, PerformanceObserver } = require('node:perf_hooks');
new PerformanceObserver((list, observer) => {
  console.log('observed', list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`).sort());
  observer.disconnect();
}).observe({ entryTypes: ['mark', 'measure'] });
setImmediate(() => console.log('immediate before'));
console.log(performance.mark('a', { startTime: 2, detail: { n: 1 } }));
setImmediate(() => console.log('immediate after'));
performance.mark('b', { startTime: 7 });
console.log(performance.measure('span', 'a', 'b').duration, performance.measure('given', { start: 1, duration: 2 }).startTime);
performance.clearMarks('a');
console.log(performance.getEntriesByType('mark').length, performance === globalThis.performance);
try { performance.measure('lost', 'a'); } catch (error) { console.log(error.name, error.message); }
