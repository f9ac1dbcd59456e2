const { eventLoopUtilization, monitorEventLoopDelay } = require('../internal/performance/loop-load');

module.exports = {
  performance: require('../globals/performance'),
  ...require('../internal/performance/timeline').classes,
  eventLoopUtilization,
  monitorEventLoopDelay,
};
require('../internal/unmodelled')(module.exports, 'perf_hooks', ['createHistogram', 'timerify']);
