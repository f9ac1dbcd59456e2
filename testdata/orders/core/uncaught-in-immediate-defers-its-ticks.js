// After a handled throw, the next immediate runs before the thrower's ticks.
// orders: 1
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
for (const name of ['a', 'b', 'c']) {
  setImmediate(() => {
    process.nextTick(() => console.log('tick of ' + name));
    if (name !== 'b') throw new Error(name);
    console.log(name);
    setImmediate(() => console.log('next turn'));
  });
}
