// One thread-pool trip against a 1 ms timer.
// orders: 2
require('node:fs').stat(__filename, () => console.log('stat'));
setTimeout(() => console.log('timeout'), 0);
