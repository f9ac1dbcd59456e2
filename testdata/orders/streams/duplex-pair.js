// Each end of a pair hears what the other writes.
// orders: 1
const [left, right] = require('node:stream').duplexPair();
for (const [name, end] of Object.entries({ left, right })) {
  for (const event of ['data', 'end', 'finish', 'close']) end.on(event, (chunk = '') => console.log(`${name} ${event} ${chunk}`));
}
left.end('ping');
right.once('data', () => right.end('pong'));
process.nextTick(() => console.log('tick'));
