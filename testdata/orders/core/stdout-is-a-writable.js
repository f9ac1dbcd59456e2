// A patched write sees console.log, and the stream is a real Writable.
// orders: 1
const { write } = process.stdout;
process.stdout.write('plain\n');
process.stdout.write = (text, ...rest) => write.call(process.stdout, text.toUpperCase(), ...rest);
console.log('patched');
process.stdout.write = write;
console.log(process.stdout instanceof require('node:stream').Writable, process.stdout.isTTY, process.stdout.writable);
process.stdout.write(Buffer.from('bytes\n'), () => console.log('flushed'));
