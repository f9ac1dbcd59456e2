// An AbortSignal gives an error and then the exit; a timeout only the exit.
// orders: 1
const { spawn } = require('node:child_process');
const controller = new AbortController();
const child = spawn('sleep', ['10'], { signal: controller.signal, stdio: 'ignore' });
child.on('error', (error) => console.log(error.name)).on('exit', (code, signal) => {
  console.log('exit', signal);
  spawn('sleep', ['10'], { timeout: 20, killSignal: 'SIGKILL' }).on('close', (code, signal) => console.log('close', signal));
});
setImmediate(() => console.log('aborted', controller.abort()));
