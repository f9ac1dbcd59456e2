// require.resolve tries each of the given directories in turn.
// orders: 1
const path = require('node:path');
const name = `./${path.basename(__filename)}`;
console.log(require.resolve(name, { paths: [`${__dirname}/lib`, __dirname] }) === __filename);
try {
  require.resolve(name, { paths: [`${__dirname}/lib`] });
} catch (error) {
  console.log(error.code);
}
