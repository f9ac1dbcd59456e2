// Resources are released newest first, and only `await using` costs microtasks.
// orders: 1
let now = 0;
(async () => { while (now < 30) { await null; now++; } })();
const log = (text) => console.log(now, text);
const plain = (name) => ({ [Symbol.dispose]() { log('release ' + name); } });
const slow = (name) => ({ async [Symbol.asyncDispose]() { await null; log('release ' + name); } });
(async () => {
  { using a = plain('a'), b = plain('b'); log('using x = in a string'); }
  { await using c = slow('c'); using d = plain('d'); await using e = plain('e'); }
  { await using nothing = null; }
  for (await using f of [slow('f')]) log('loop');
  try {
    using broken = { [Symbol.dispose]() { throw 'second'; } };
    throw 'first';
  } catch (error) {
    log(`${error.name} ${error.error} ${error.suppressed}`);
  }
  const stack = new AsyncDisposableStack();
  stack.use(slow('g'));
  stack.defer(() => log('deferred'));
  await stack.disposeAsync();
  log('end');
})();
