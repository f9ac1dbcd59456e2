// exec calls back from the poll phase or the close phase, so a timer can beat an immediate there.
// orders: unproven
const { exec } = require('node:child_process');
exec('echo hello', () => {
  setTimeout(() => console.log('timeout'));
  setImmediate(() => console.log('immediate'));
});
