// An error with no listener ends the process, before close.
// orders: 1
const { Readable, Writable } = require('node:stream');
const sink = new Writable({ write: (_chunk, _, done) => done(new Error('full')) }).on('close', () => console.log('never'));
Readable.from(['a', 'b']).on('data', (item) => console.log(item)).pipe(sink).on('unpipe', () => console.log('unpipe'));
process.on('exit', (code) => console.log('exit', code));
