// A read that fails at open can beat an immediate, which a successful one cannot.
// orders: 2
const fs = require('node:fs');
fs.readFile(__filename + '.none', (error) => console.log(error.code));
setImmediate(() => console.log('immediate'));
