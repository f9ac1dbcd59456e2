// A transferred port closes. Its receiver gets a new one, whose messages wait for the next poll.
// orders: 1
const [outer, inner] = [new MessageChannel(), new MessageChannel()];
inner.port1.postMessage('sent before');
inner.port2.on('close', () => console.log('old port closed'));
outer.port2.once('message', ({ port }) => {
  console.log('same object', port === inner.port2);
  port.on('message', (text) => console.log(text)).on('close', () => console.log('new port closed'));
  setImmediate(() => {
    console.log('immediate');
    inner.port1.postMessage('sent after');
    inner.port1.close();
  });
});
outer.port1.postMessage({ port: inner.port2 }, [inner.port2]);
