// break, continue to an outer label, return and throw all await the iterator's return().
// orders: 1
let now = 0;
(async () => { while (now < 60) { await null; now++; } })();
const log = (text) => console.log(now, text);
const source = (name, close = async () => ({})) => ({
  [Symbol.asyncIterator]() { return this; },
  async next() { return { value: [name], done: false }; },
  return() { log('close ' + name); return close(); },
});
(async () => {
  outer: for await (const [a] of [['x'], Promise.resolve(['y'])]) {
    for await (var [b] of source('inner')) { log(a + b); continue outer; }
  }
  const target = {};
  for await (target.value of source('break')) break;
  log(target.value[0]);
  try { for await (const _ of source('throw', () => Promise.reject('ignored'))) throw 'body'; } catch (e) { log(e); }
  try { for await (const _ of source('bad close', () => Promise.reject('close'))) break; } catch (e) { log(e); }
  try { for await (const _ of (function* () { try { yield Promise.reject('item'); } finally { log('closed'); } })()); } catch (e) { log(e); }
  for await (const _ of source('return')) return 'returned';
})().then(log);
