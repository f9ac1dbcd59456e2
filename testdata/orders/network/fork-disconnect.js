// After the parent disconnects, the child ends, sends fail, and 'close' never comes.
// orders: 1
const { fork } = require('node:child_process');
if (process.send) {
  process.on('message', () => {}).send('ready');
} else {
  const child = fork(__filename);
  child.on('message', () => {
    child.disconnect();
    console.log(child.connected, child.send('late'));
  });
  for (const event of ['disconnect', 'error', 'exit', 'close']) child.on(event, (value) => console.log(event, value?.code ?? value));
}
