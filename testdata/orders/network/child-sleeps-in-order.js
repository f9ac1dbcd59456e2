// Children that sleep finish by their durations, among the timers.
// orders: 1
const { exec } = require('node:child_process');
exec('sleep 0.4; echo slow', (error, stdout) => console.log(stdout.trim()));
exec('sleep 0.1; echo quick', (error, stdout) => console.log(stdout.trim()));
setTimeout(() => console.log('timer'), 250);
