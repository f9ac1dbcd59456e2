// Ports are visited in the order they were made: a message to a later port arrives in the same poll.
// orders: 1
const { port1, port2 } = new MessageChannel();
let turn = 0;
let done = false;
const count = () => done || setImmediate(() => count(turn++));
count();
port1.on('message', (n) => port1.postMessage(n + 1, console.log(turn, 'port1', n)));
port2.on('message', (n) => (n < 4 ? port2.postMessage(n + 1, console.log(turn, 'port2', n)) : port2.close()));
port2.on('close', () => console.log(turn, 'port2 close'));
port1.on('close', () => console.log(turn, 'port1 close', (done = true)));
port1.postMessage(0);
