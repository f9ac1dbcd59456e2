// A rejected top-level await goes to uncaughtException, not to unhandledRejection.
// orders: 1
process.on('unhandledRejection', () => console.log('unhandledRejection'));
process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
await new Promise((done) => setTimeout(done, 1));
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
(async () => { for (let n = 1; n < 10; n++) { await null; console.log('microtask ' + n); } })();
throw new Error('late');
