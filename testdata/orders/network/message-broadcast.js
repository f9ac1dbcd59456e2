// Every other channel of the name gets the message, in the order they were made.
// orders: 1
const channels = ['news', 'news', 'other', 'news'].map((name) => new BroadcastChannel(name));
channels.forEach((channel, index) => (channel.onmessage = ({ data }) => console.log(index, data)));
channels[1].postMessage('hello');
setImmediate(() => channels.forEach((channel) => channel.close()));
