// When a listener throws, the other rejections of that batch are never reported.
// orders: 1
process.on('unhandledRejection', (reason) => { throw new Error('listener of ' + reason); });
process.on('uncaughtException', (error, origin) => console.log(`${origin} ${error.message}`));
Promise.reject('a');
Promise.reject('b');
setImmediate(() => console.log('immediate'));
