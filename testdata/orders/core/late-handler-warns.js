// With no rejectionHandled listener, a late handler causes a warning that numbers the rejection.
// orders: 1
process.on('unhandledRejection', (reason) => console.log('unhandled ' + reason));
process.on('warning', (warning) => console.log(warning.name, warning.message));
const [, second] = [Promise.reject('a'), Promise.reject('b')];
setImmediate(() => second.catch(() => console.log('caught')));
