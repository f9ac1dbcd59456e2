// Without a host, 'listening' is one tick away; with an address it is two. A taken port fails as fast.
// orders: 1
const net = require('node:net');
const named = net.createServer().listen(0, '127.0.0.1', () => {
  console.log('named listening');
  named.close(() => console.log('named closed'));
  named.close((error) => console.log(error.code));
});
const plain = net.createServer().listen(0, () => console.log('plain listening'));
console.log(named.address(), plain.listening);
net.createServer().listen(plain.address().port).on('error', (error) => {
  console.log(error.code);
  plain.close();
});
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
