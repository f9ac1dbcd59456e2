// One wake-up reports the pool's finished work and then visits the ports.
// orders: 1 (looks racy)
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
const { port1, port2 } = new MessageChannel();
port2.on('message', (text) => console.log(text));
port1.postMessage('posted first');
require('node:fs').stat(__filename, () => {
  console.log('stat');
  port1.postMessage('posted by stat');
  setImmediate(() => {
    console.log('immediate');
    port1.close();
  });
});
block(40);
