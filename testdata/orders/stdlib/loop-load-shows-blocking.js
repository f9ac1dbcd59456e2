// Both measures of the loop's load see a callback that blocks.
// orders: 1
const { monitorEventLoopDelay, performance } = require('node:perf_hooks');
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
const delays = monitorEventLoopDelay({ resolution: 40 });
delays.enable();
console.log(performance.eventLoopUtilization());
setTimeout(() => {
  const before = performance.eventLoopUtilization();
  block(200);
  console.log(performance.eventLoopUtilization(before).utilization);
  setTimeout(() => console.log(delays.disable(), delays.max > 190e6, delays.min < 100e6), 60);
}, 100);
