// With no "type" declared, an export makes a .js file an ES module.
// orders: 1
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
export {};
