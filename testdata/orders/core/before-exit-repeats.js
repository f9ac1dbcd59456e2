// beforeExit comes again only after a listener has revived the loop; ticks do not revive it.
// orders: 1
let round = 0;
process.on('beforeExit', (code) => {
  console.log(`beforeExit ${++round} code ${code}`);
  if (round === 1) setImmediate(() => (process.exitCode = '2'));
  if (round === 2) setTimeout(() => console.log('timeout'), 1);
  process.nextTick(() => console.log('tick'));
});
process.on('exit', (code) => console.log('exit ' + code));
