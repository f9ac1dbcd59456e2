// yield* hands return() and throw() to the inner iterator, whatever methods that has.
// orders: 1
let now = 0;
(async () => { while (now < 40) { await null; now++; } })();
const log = (text) => console.log(now, text);
const show = (name, promise) => promise.then((r) => log(`${name} ${r.value} ${r.done}`), (e) => log(`${name} threw ${e.name ?? e}`));
async function* inner() { try { yield 1; } catch (e) { yield 'caught ' + e; } finally { log('inner finally'); } return 'result'; }
function* sync() { try { yield Promise.resolve(1); yield 2; } finally { log('sync finally'); } }
const bare = () => ({ [Symbol.asyncIterator]: () => ({ next: () => ({ value: 0, done: false }) }) });
async function* outer(source) { try { log('gave ' + (yield* source)); } finally { log('outer finally'); } }
for (const [kind, make] of Object.entries({ inner, sync, bare, array: () => [1, 2] })) {
  for (const method of ['next', 'return', 'throw']) {
    const it = outer(make());
    show(`${kind} ${method}`, it.next());
    show(`${kind} ${method}`, it[method]('x'));
    show(`${kind} ${method}`, it.next());
  }
}
