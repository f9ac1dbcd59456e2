// require() runs an ES module at once, unless its graph has top-level await.
// orders: 1
process.nextTick(() => console.log('tick'));
const loaded = require('./lib/plain-value.mjs');
console.log(loaded.default, loaded.__esModule, require.main === module);
try { require('./lib/slow-config.mjs'); } catch (error) { console.log(error.code); }
try { require('./lib/absent'); } catch (error) { console.log(error.code); }
const { createSocket } = require('node:dgram');
console.log(typeof createSocket);
import('./lib/plain-value.mjs').then((again) => console.log('again ' + again.default));
