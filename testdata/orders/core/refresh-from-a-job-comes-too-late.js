// Node picks the next due timer before it drains the queues, so only later timers can be put off from there.
// orders: 1
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => [picked, later].forEach((timer) => timer.refresh()));
}, 5);
const picked = setTimeout(() => console.log('picked'), 5);
const later = setTimeout(() => console.log('later'), 5);
block(25);
