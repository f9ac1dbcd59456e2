// A child's events can share one poll or be spread over several.
// orders: unproven
const { spawn } = require('node:child_process');
const child = spawn('echo', ['hello']);
child.stdout.on('data', async () => {
  console.log('data');
  await null;
  setImmediate(() => console.log('immediate'));
});
child.on('exit', () => console.log('exit')).on('close', () => console.log('close'));
