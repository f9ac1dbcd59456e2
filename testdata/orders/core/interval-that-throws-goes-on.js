// An interval is re-armed even when its callback throws.
// orders: 1
process.on('uncaughtException', (error) => console.log('uncaught ' + error.message));
let beats = 0;
const interval = setInterval(() => {
  if (++beats === 3) clearInterval(interval);
  throw new Error('beat ' + beats);
}, 2);
