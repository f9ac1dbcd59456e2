// After an uncaught exception, the port's other messages wait for the next poll.
// orders: 1
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
const { port1, port2 } = new MessageChannel();
port2.on('message', (text) => {
  if (text === 'a') throw new Error(text);
  console.log(text);
  port2.close();
});
port1.postMessage('a');
port1.postMessage('b');
setImmediate(() => console.log('immediate'));
