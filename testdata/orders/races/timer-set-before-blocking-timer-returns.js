// A timer that is overdue after a pass still waits 1 ms from the last timer call in that pass.
// orders: 2
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setTimeout(() => {
  block(90);
  setTimeout(() => {}, 1);
  setImmediate(() => setImmediate(() => console.log('second immediate')));
}, 1);
setTimeout(() => console.log('overdue timer'), 70);
