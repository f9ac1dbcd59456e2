// A child that handles SIGTERM ends in its own time.
// orders: 1
const { fork } = require('node:child_process');
if (process.send) {
  const timer = setInterval(() => {}, 1000);
  process.on('SIGTERM', () => {
    console.log('child cleans up');
    clearInterval(timer);
    process.exitCode = 7;
  });
  process.send('ready');
} else {
  const child = fork(__filename);
  child.on('message', (message) => {
    console.log(message);
    child.kill();
  });
  child.on('disconnect', () => console.log('disconnect')).on('exit', (code, signal) => console.log('exit', code, signal));
}
