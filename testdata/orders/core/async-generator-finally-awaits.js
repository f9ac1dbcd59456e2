// return() and throw() run finally blocks, which may await and yield; before the start they run nothing.
// orders: 1
let now = 0;
(async () => { while (now < 40) { await null; now++; } })();
const log = (text) => console.log(now, text);
const show = (name, promise) => promise.then((r) => log(`${name} ${r.value} ${r.done}`), (e) => log(`${name} threw ${e}`));
async function* guarded(name) {
  try {
    yield 1;
  } finally {
    await null;
    log(name + ' cleans up');
    if (name === 'b') yield 'from finally';
  }
}
const [a, b, c, d, e] = ['a', 'b', 'c', 'd', 'e'].map(guarded);
show('a', a.next()); show('a', a.return(Promise.resolve('r')));
show('b', b.next()); show('b', b.throw('boom')); show('b', b.next()); show('b', b.next());
show('c', c.return('early')); show('c', c.next());
show('d', d.throw('early')); show('d', d.return(Promise.reject('bad')));
show('e', e.next()); show('e', e.return(Promise.reject('bad')));
