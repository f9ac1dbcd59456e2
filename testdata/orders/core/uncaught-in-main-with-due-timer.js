// The ticks of a main script that threw still come before a timer that is due.
// orders: 1
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
setTimeout(() => console.log('timeout'), 1);
process.nextTick(() => console.log('tick'));
block(15);
throw new Error('main');
