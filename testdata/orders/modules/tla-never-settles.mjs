// When nothing can settle a top-level await, the process exits with code 13.
// orders: 1
process.on('beforeExit', (code) => console.log('beforeExit ' + code));
process.on('exit', (code) => console.log('exit ' + code));
await new Promise(() => {});
console.log('unreachable');
