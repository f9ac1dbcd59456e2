const { eventLoopUtilization, monitorEventLoopDelay } = require('../internal/performance/loop-load');
const performance = require('../globals/performance');

module.exports = {
  performance,
  Performance: performance.constructor,
  ...require('../internal/performance/timeline').classes,
  eventLoopUtilization,
  monitorEventLoopDelay,
};
require('../internal/unmodelled')(module.exports, 'perf_hooks', ['createHistogram', 'timerify', 'PerformanceResourceTiming'], ['constants']);
