// The ticks of an I/O callback that threw run before the immediates.
// orders: 1
const fs = require('node:fs');
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
fs.stat(__filename, () => {
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  throw new Error('stat');
});
