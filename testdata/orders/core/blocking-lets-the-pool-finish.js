// A stat has long finished when a blocked script returns, so it beats the immediate.
// orders: 1 (looks racy)
const fs = require('node:fs');
function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
setImmediate(() => console.log('immediate'));
fs.stat(__filename, () => console.log('first stat'));
block(60);
fs.stat(__filename, () => {});
