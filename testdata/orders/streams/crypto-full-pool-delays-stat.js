// With the pool's one thread busy, a stat waits for the derivation.
// orders: 1 (looks racy)
process.env.UV_THREADPOOL_SIZE = '1';
require('node:crypto').pbkdf2('pw', 'salt', 300000, 32, 'sha256', () => {});
require('node:fs').stat(__filename, () => console.log('stat'));
setTimeout(() => console.log('timer'), 15);
