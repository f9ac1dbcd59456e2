// Preloaded into real Node to make rare orders show. It spins for up to 3 ms at a time and 8 ms in all,
// around scheduling calls and their callbacks. The program's first argument is the seed.
const fs = require('node:fs');

let state = Number(process.argv[2]) * 7919 + 1;
const random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
let leftMs = 8;

function stall() {
  if (random() > 0.25) return;
  const ms = Math.min(3 * random(), leftMs);
  leftMs -= ms;
  for (const end = process.hrtime.bigint() + BigInt(Math.round(ms * 1e6)); process.hrtime.bigint() < end; );
}

const stalling = (original) => (...args) => {
  const result = original(...args.map((arg) => (typeof arg === 'function' ? stalling(arg) : arg)));
  stall();
  return result;
};

for (const name of ['setTimeout', 'setInterval', 'setImmediate']) globalThis[name] = stalling(globalThis[name]);
for (const name of ['stat', 'readFile']) fs[name] = stalling(fs[name]);

// The first use of stdout takes some milliseconds, which would hide the quick orders.
void process.stdout;
