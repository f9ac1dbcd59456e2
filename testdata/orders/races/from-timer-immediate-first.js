// From a timer the check phase comes before the next timers pass.
// orders: 1 (looks racy)
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setTimeout(() => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  block(5);
}, 0);
