// map runs two at a time and keeps the order; take ends the source.
// orders: 1
const { Readable } = require('node:stream');
const { json } = require('node:stream/consumers');
const turn = () => new Promise(setImmediate);
(async () => {
  const slow = async (n) => { console.log('start', n); await turn(); console.log('done', n); return n * 2; };
  console.log(await Readable.from([1, 2, 3, 4]).map(slow, { concurrency: 2 }).filter((n) => n > 2).toArray());
  console.log(await Readable.from([1, 2, 3, 4]).drop(1).take(2).flatMap((n) => [n, n]).reduce((a, b) => a + b));
  console.log(await Readable.from([1, 2]).some((n) => n > 1), await Readable.from([1, 2]).every((n) => n > 1));
  console.log(await json(Readable.from(['{"a"', ':1}'])));
})();
