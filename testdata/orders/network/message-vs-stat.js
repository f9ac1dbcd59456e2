// A stat that is not reported before the message has missed the whole poll.
// orders: 2
const { port1, port2 } = new MessageChannel();
require('node:fs').stat(__filename, () => console.log('stat'));
port2.once('message', () => {
  console.log('message');
  port2.close();
});
port1.postMessage(null);
setImmediate(() => console.log('immediate'));
