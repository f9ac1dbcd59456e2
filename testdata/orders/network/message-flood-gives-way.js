// A port that keeps sending to itself gives way after a thousand messages.
// orders: 1
const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => (++count < 1200 ? port1.postMessage(null) : port2.close()));
port1.postMessage(null);
setImmediate(() => console.log(count));
