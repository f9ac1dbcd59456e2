// An awaited timeout needs 1 ms a link; an awaited immediate only a turn.
// orders: 1
async function chain(name, schedule) {
  for (let left = 40; left > 0; left--) await new Promise((done) => schedule(done));
  console.log(name + ' done');
}
setImmediate(() => chain('timeouts', setTimeout));
chain('immediates', setImmediate);
