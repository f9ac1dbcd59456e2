// A path connects without a tick, and a missing one fails before the immediates.
// orders: 1
const net = require('node:net');
const path = require('node:path').join(require('node:os').tmpdir(), `order-${process.pid}.sock`);
const server = net.createServer((socket) => {
  console.log('connection');
  socket.end('hi');
  server.close(() => {
    net.connect(path).on('error', (error) => console.log(error.code, error.syscall));
    setImmediate(() => console.log('immediate'));
  });
});
server.listen(path, () => net.connect(path, () => console.log('connect')).on('data', (data) => console.log(String(data))));
