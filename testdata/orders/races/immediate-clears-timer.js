// The timer fires only if it is due before the immediate clears it.
// orders: 2
const timer = setTimeout(() => console.log('timeout'), 2);
setImmediate(() => {
  clearTimeout(timer);
  console.log('cleared');
});
