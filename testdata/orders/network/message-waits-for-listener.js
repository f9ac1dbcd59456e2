// Messages are copies, wait for a listener, and can be taken at once with receiveMessageOnPort.
// orders: 1
const { MessageChannel, receiveMessageOnPort } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();
const value = { n: 1 };
for (; value.n < 4; value.n++) port1.postMessage(value);
port1.close();
console.log(receiveMessageOnPort(port2), port2.hasRef());
setTimeout(() => {
  port2.onmessage = (event) => console.log(event.type, event.data);
  port2.on('close', () => console.log('close'));
  setImmediate(() => console.log('immediate'));
}, 5);
