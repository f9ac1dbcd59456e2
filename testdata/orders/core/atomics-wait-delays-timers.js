// Atomics.wait blocks the thread, so the timer is due before the loop starts.
// orders: 1 (looks racy)
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 20);
const cell = new Int32Array(new SharedArrayBuffer(4));
console.log(Atomics.wait(cell, 0, 1, 50), Atomics.wait(cell, 0, 0, 50), Atomics.add(cell, 0, 2), Atomics.load(cell, 0));
