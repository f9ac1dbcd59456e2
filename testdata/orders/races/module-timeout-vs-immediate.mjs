// The top level of an ES module has the usual race.
// orders: 2
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
