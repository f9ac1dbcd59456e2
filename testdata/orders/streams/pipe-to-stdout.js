// Piping to stdout does not end it.
// orders: 1
const { Readable, pipeline } = require('node:stream');
Readable.from(['a\n', 'b\n']).on('end', () => {
  console.log('end');
  pipeline(Readable.from(['c\n']), process.stdout, (error) => console.log('done', error));
}).pipe(process.stdout);
