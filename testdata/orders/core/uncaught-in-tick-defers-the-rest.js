// After a handled throw in a tick, the other ticks wait for the next callback to return.
// orders: 1
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setTimeout(() => console.log('timeout'), 1);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => { throw new Error('tick'); });
process.nextTick(() => console.log('second tick'));
block(15);
