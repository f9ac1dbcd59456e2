// A question takes the next line; lines that come with it go to the listener.
// orders: 1
const readline = require('node:readline/promises');
const { PassThrough } = require('node:stream');
const input = new PassThrough();
const reader = readline.createInterface({ input, output: process.stdout });
for (const name of ['line', 'pause', 'close']) reader.on(name, (line = '') => console.log(name + ' ' + line));
reader.question('name? ').then((answer) => {
  console.log('answer ' + answer);
  reader.close();
  return reader.question('again? ');
}).catch((error) => console.log(error.code));
input.write('Ada\r');
input.write('\nextra\r\n');
