module.exports = {
  performance: require('../globals/performance'),
  ...require('../internal/performance/timeline').classes,
};
require('../internal/unmodelled')(module.exports, 'perf_hooks', [
  'createHistogram',
  'eventLoopUtilization',
  'monitorEventLoopDelay',
  'timerify',
]);
