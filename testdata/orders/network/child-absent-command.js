// A command that is not installed fails on a tick, and a shell reports it with 127.
// orders: 1
const { exec, spawn } = require('node:child_process');
spawn('no-such-command')
  .on('error', (error) => console.log(error.message))
  .on('close', (code) => {
    console.log('close', code);
    exec('nonexistent_tool', (error) => console.log(error.code));
  });
process.nextTick(() => console.log('tick'));
