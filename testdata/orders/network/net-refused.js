// A refused connection fails in the poll phase, and the socket closes after the immediates.
// orders: 1
const net = require('node:net');
const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close(() => {
    const client = net.connect(port, '127.0.0.1');
    client.write('lost', (error) => console.log('write ' + error.code));
    client.on('error', (error) => console.log(error.message.replace(port, 'PORT'), error.code, error.syscall, error.errno));
    client.on('close', (hadError) => console.log('close ' + hadError));
    setImmediate(() => console.log('immediate'));
  });
});
