// An unref'd server lets the process end.
// orders: 1
const net = require('node:net');
net.createServer().listen(0, '127.0.0.1', () => console.log('listening')).unref();
process.on('exit', () => console.log('exit'));
