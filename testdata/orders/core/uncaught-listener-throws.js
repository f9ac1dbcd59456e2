// A throw from the listener itself ends the process with code 7 and no exit event.
// orders: 1
process.on('uncaughtExceptionMonitor', (error) => console.log('monitor ' + error.message));
process.on('uncaughtException', () => { throw new Error('second'); });
process.on('exit', () => console.log('never exit'));
setTimeout(() => { throw new Error('first'); }, 1);
