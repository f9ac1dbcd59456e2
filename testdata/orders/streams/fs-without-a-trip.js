// Calls that never reach the thread pool answer in a tick or a microtask.
// orders: 1
const fs = require('node:fs');
const fd = fs.openSync(__filename);
setImmediate(() => console.log('immediate'));
fs.promises.readFile(42n).catch((error) => console.log(error.code));
fs.promises.stat().catch((error) => console.log('stat', error.code));
fs.promises.writeFile(__filename, 1).catch((error) => console.log('write', error.code));
Promise.resolve().then(() => console.log('promise 1')).then(() => console.log('promise 2'));
fs.read(fd, Buffer.alloc(1), 0, 0, 0, (error, count) => console.log('read', error, count));
fs.exists(undefined, (found) => console.log('exists', found));
console.log('sync');
