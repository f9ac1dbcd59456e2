// Array.fromAsync awaits one item at a time.
// orders: 1
let now = 0;
(async () => { while (now < 30) { await null; now++; } })();
const log = (value) => console.log(now, String(value));
Array.fromAsync((async function* () { yield 1; yield 2; })()).then(log);
Array.fromAsync([Promise.resolve(3), 4], async (n) => n * 2).then(log);
Array.fromAsync({ length: 2, 0: Promise.resolve(5), 1: 6 }).then(log);
Array.fromAsync([Promise.reject('no')]).catch(log);
