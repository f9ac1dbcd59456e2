// A child that prints after it sends races its parent's handler.
// orders: 2
const { fork } = require('node:child_process');
if (process.send) {
  console.log('child starts');
  process.send('hello');
  console.log('child sent');
} else {
  fork(__filename).on('message', (message) => console.log('parent got ' + message)).on('exit', () => console.log('exit'));
}
