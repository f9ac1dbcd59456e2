// Requests made before the first is answered wait in line, and each yield costs one await.
// orders: 1
const count = (n) => n < 12 && Promise.resolve().then(() => (console.log('m' + n), count(n + 1)));
count(1);
async function* letters() {
  console.log('start');
  console.log('got ' + (yield 'a'));
  yield Promise.resolve('b');
  return 'c';
}
const it = letters();
for (const sent of [1, 2, 3, 4]) it.next(sent).then((r) => console.log(r.value, r.done));
it.return('late').then((r) => console.log(r.value, r.done));
