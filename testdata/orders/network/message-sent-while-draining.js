// A port delivers what arrives while it drains, before any immediate.
// orders: 1
const { port1, port2 } = new MessageChannel();
port2.onmessage = ({ data }) => {
  console.log('message ' + data);
  if (data < 3) Promise.resolve().then(() => port1.postMessage(data + 1));
  else port2.onmessage = null;
};
port1.postMessage(1);
setImmediate(() => console.log('immediate'));
