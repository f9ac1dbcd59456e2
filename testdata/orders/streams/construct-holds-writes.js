// Writes and the end wait for construct; destroy comes after final.
// orders: 1
const { Writable } = require('node:stream');
const step = (name) => (...args) => { console.log(name); setImmediate(args.at(-1)); };
const sink = new Writable({ construct: step('construct'), write: step('write'), writev: step('writev'), final: step('final'), destroy: step('destroy') });
sink.write('a');
sink.end('b').on('finish', () => console.log('finish')).on('close', () => console.log('close'));
console.log('sync');
