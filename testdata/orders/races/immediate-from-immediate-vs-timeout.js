// From the check phase the timers are looked at before the next immediate.
// orders: 2
setImmediate(() => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
