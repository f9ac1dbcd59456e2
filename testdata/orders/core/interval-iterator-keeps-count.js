// Beats that fall while the body is busy are delivered afterwards, without a wait.
// orders: 1
const timers = require('node:timers/promises');
(async () => {
  let beats = 0;
  for await (const value of timers.setInterval(600, 'beat')) {
    console.log(value, ++beats);
    setImmediate(() => console.log('immediate'));
    if (beats === 1) await timers.setTimeout(1300);
    if (beats === 4) break;
  }
  console.log('left');
})();
