// Warnings are emitted from the tick queue.
// orders: 1
process.on('warning', (warning) => console.log(warning.name, warning.code));
process.nextTick(() => console.log('tick before'));
process.emitWarning('careful', { type: 'Custom', code: 'X1' });
setTimeout(() => console.log('timeout'), 2 ** 31);
process.nextTick(() => console.log('tick after'));
console.log('sync');
