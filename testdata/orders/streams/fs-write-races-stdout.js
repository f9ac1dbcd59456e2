// A write to descriptor 1 happens on another thread, before or after the next line prints.
// orders: 2
require('node:fs').write(1, 'pool\n', () => {});
console.log('sync');
