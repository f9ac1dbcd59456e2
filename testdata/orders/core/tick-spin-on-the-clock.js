// Awaiting until a deadline never lets the timer in.
// orders: 1
setTimeout(() => console.log('timeout'), 5);
(async () => {
  const end = Date.now() + 30;
  while (Date.now() < end) await null;
  console.log('deadline');
})();
