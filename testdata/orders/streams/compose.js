// A composed stream finishes when its last stage has.
// orders: 1
const { PassThrough, compose, finished } = require('node:stream');
const shout = compose(new PassThrough(), async function* (chunks) { for await (const chunk of chunks) yield chunk + '!'; });
for (const name of ['data', 'finish', 'end', 'close']) shout.on(name, (chunk = '') => console.log(name + ' ' + chunk));
finished(shout, (error) => console.log('finished', error));
shout.end('hey');
