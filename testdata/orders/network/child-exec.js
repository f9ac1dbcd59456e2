// exec collects both outputs, and reports a failure with its code.
// orders: 1
const { exec, execFile } = require('node:child_process');
const { promisify } = require('node:util');
exec('echo "a  $NAME" | cat; printf "%s-" x y >&2 && false || exit 3', { env: { ...process.env, NAME: 'b' } }, async (error, stdout, stderr) => {
  console.log(error.code, error.killed, error.signal, JSON.stringify([error.message, stdout, stderr]));
  console.log(await promisify(execFile)('echo', ['-n', '$NAME']));
  exec('sleep 0.5', { timeout: 20 }, (error) => {
    console.log(error.code, error.killed, error.signal);
    exec('seq 1000', { maxBuffer: 4 }, (error, stdout) => console.log(error.code, JSON.stringify(stdout)));
  });
});
