// flush runs inside end(); finish and end follow in later ticks, all before promises.
// orders: 1
const { Transform } = require('node:stream');
const upper = new Transform({
  transform(chunk, _, done) { console.log('transform ' + chunk); done(null, String(chunk).toUpperCase()); },
  flush(done) { console.log('flush'); done(null, '!'); },
});
for (const name of ['data', 'prefinish', 'finish', 'end', 'close']) upper.on(name, (chunk = '') => console.log(name + ' ' + chunk));
upper.write('a', () => console.log('wrote a'));
upper.end('b', () => console.log('ended'));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
