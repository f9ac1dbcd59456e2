// Two compressions finish in either order, and both after an immediate.
// orders: unproven
const { gzip } = require('node:zlib');
for (const name of ['a', 'b']) gzip(name, () => console.log(name));
setImmediate(() => console.log('immediate'));
