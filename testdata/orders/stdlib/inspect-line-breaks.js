// Long lists are set in columns, and objects break where Node breaks them.
// orders: 1
const range = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));
for (const count of [6, 7, 16, 17, 26, 27, 50, 100, 101, 130]) console.log(range(count));
for (const width of [1, 4, 9, 14, 22, 23, 30]) console.log(range(9, (i) => String(i).repeat(width)));
console.log(range(30, (i) => 7 ** (i % 9)), range(12, (i) => (i % 2 ? i : `s${i}`)));
console.log(range(8, (i) => ({ i })), range(8, (i) => [i, i]), range(10, (i) => '日本'.repeat(i % 3)));
console.log({ nested: { list: range(40, (i) => i * 37) } }, new Uint8Array(40), new Set(range(30)));
console.log(Object.assign(range(8), { extra: 1 }), range(7, (i) => (i === 3 ? 'x'.repeat(20) : i)));
for (let width = 56; width <= 66; width += 2) console.log({ a: 'x'.repeat(width), b: 1 }, [['y'.repeat(width + 4)]]);
console.log({ a: { b: { c: 1 } } }, [[[[1]]]], { a: { b: { c: {} } }, d: { e: 1 } });
console.log(require('node:util').inspect({ a: { b: { c: { d: 1 } } }, e: [{ f: [{ g: 1 }] }, { h: 1 }] }, { depth: 9 }));
console.log(['short\nlines', `${'a'.repeat(50)}\n${'b'.repeat(50)}\n`], { text: 'c'.repeat(90) });
console.log(new Map(range(4, (i) => [`key number ${i}`, { id: i, tags: ['a', 'b'] }])));

let seed = 7;
const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
function random(depth) {
  const kind = pick(depth > 0 ? 7 : 3);
  if (kind < 3) return [pick(10 ** pick(7)), 'w'.repeat(pick(14)), pick(2) === 0][kind];
  if (kind < 5) return range(pick(12), () => random(pick(depth)));
  const entries = range(pick(5), (i) => ['k'.repeat(1 + pick(8)) + i, random(depth - 1)]);
  return kind === 5 ? Object.fromEntries(entries) : new Map(entries);
}
for (let i = 0; i < 40; i++) console.log(random(3));
