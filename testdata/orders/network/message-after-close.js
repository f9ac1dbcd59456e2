// Messages that a port already has are delivered though it is closing; `once` lets the process end.
// orders: 1
const first = new MessageChannel();
first.port2.on('message', (text) => {
  console.log(text);
  first.port2.close();
});
first.port1.postMessage('a');
first.port1.postMessage('b');
const second = new MessageChannel();
second.port2.once('message', (text) => console.log(text));
second.port1.postMessage('c');
second.port1.postMessage('d');
const third = new MessageChannel();
third.port2.on('message', (text) => console.log(text));
third.port1.postMessage('e');
third.port2.close();
