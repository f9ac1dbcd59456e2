// Messages go as JSON, wait for a listener, and come before the exit.
// orders: 1
const { fork } = require('node:child_process');
if (process.send) {
  process.once('message', (message) => process.send({ ...message, argument: process.argv[2] }));
} else {
  const child = fork(__filename, ['x']);
  child.send({ date: new Date(0), gone: undefined }, (error) => console.log('sent', error));
  child.on('spawn', () => console.log('spawn')).on('message', (message) => console.log(message));
  child.on('exit', (code) => console.log('exit', code)).on('close', () => console.log('close', child.connected));
}
