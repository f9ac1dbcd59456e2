// A signal's listener runs in the poll phase, not inside process.kill.
// orders: 1
process.on('SIGUSR2', (name) => console.log(name));
process.kill(process.pid, 'SIGUSR2');
process.nextTick(() => console.log('tick'));
setTimeout(() => console.log('timeout'), 700);
console.log('sync');
