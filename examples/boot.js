// Two hazards in one start-up script. Try `looplint check examples`.
const fs = require('node:fs');

let locale = 'en';
setTimeout(() => {
  locale = 'fr';
}, 0);
setImmediate(() => console.log(`greeting in ${locale}`));

setTimeout(() => console.log('heartbeat'), 200);
fs.readFile(__filename, () => {
  const began = Date.now();
  while (Date.now() - began < 300) {}
});
