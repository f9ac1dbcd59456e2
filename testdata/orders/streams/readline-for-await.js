// Lines are buffered while the loop's body waits, so close comes before the last of them.
// orders: 1
const { createInterface } = require('node:readline');
const { Readable } = require('node:stream');
const reader = createInterface({ input: Readable.from(['a\nb', '\nc']) }).on('close', () => console.log('close'));
(async () => {
  for await (const line of reader) { console.log(line); await new Promise(setImmediate); }
  console.log('done');
})();
