// A port made during the wake-up is not visited until the next one.
// orders: 1
require('node:fs').stat(__filename, () => {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', () => {
    console.log('message');
    port2.close();
  });
  port1.postMessage(null);
  setImmediate(() => console.log('immediate'));
});
