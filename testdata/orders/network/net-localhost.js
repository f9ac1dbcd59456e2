// A name is looked up on the thread pool before the socket connects.
// orders: 1
const dns = require('node:dns');
const net = require('node:net');
dns.lookup('127.0.0.1', (error, address, family) => console.log(address, family));
process.nextTick(() => console.log('tick', net.isIP('::1'), net.isIP('1.2.3'), net.isIPv6('1::2::3'), net.isIPv4('10.0.0.256')));
const server = net.createServer((socket) => socket.end('hi')).listen(0, '127.0.0.1', async () => {
  const client = net.connect({ port: server.address().port, family: 4 }).once('lookup', (error, address) => console.log('lookup ' + address));
  for await (const data of client) console.log(String(data));
  server.close();
});
