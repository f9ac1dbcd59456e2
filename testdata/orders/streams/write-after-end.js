// The late write's callback hears of it first, then the stream is destroyed.
// orders: 1
const { Writable } = require('node:stream');
const sink = new Writable({ write: (_chunk, _, done) => setImmediate(done) });
sink.on('error', (error) => console.log('error', error.message)).on('close', () => console.log('close'));
sink.end('a', (error) => console.log('end', error?.code));
sink.write('b', (error) => console.log('write', error.code));
try { sink.write(null); } catch (error) { console.log(error.code); }
