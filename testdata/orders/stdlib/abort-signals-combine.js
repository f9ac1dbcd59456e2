// A source's listeners run before those of the signals that follow it, which are marked aborted first.
// orders: 1
const { addAbortListener } = require('node:events');
const { aborted } = require('node:util');
const controller = new AbortController();
const { signal } = controller;
const first = AbortSignal.any([signal, new AbortController().signal]);
const second = AbortSignal.any([first]);
second.onabort = () => console.log('second', second.reason.name, second.reason.code);
first.addEventListener('abort', (event) => console.log('first', event.isTrusted));
signal.onabort = () => console.log('replaced');
signal.addEventListener('abort', (event) => { console.log('source', first.aborted, second.aborted); event.stopImmediatePropagation(); });
signal.addEventListener('abort', () => console.log('silenced'));
signal.onabort = () => console.log('handler keeps its place');
addAbortListener(signal, () => console.log('cannot be silenced'));
addAbortListener(signal, () => console.log('disposed'))[Symbol.dispose]();
aborted(signal, controller).then(() => console.log('util.aborted'));
controller.abort();
controller.abort('again');
addAbortListener(signal, () => console.log('late listener'));
let ruler = Promise.resolve();
for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('round', n));
try { signal.throwIfAborted(); } catch (error) { console.log(String(error), error instanceof Error, error.stack.split('\n')[0]); }
try { new AbortSignal(); } catch (error) { console.log(error.code); }
console.log(AbortSignal.any([AbortSignal.abort('early')]).reason, signal);

const deadline = AbortSignal.any([AbortSignal.timeout(20)]);
deadline.onabort = () => console.log(deadline.reason.name, deadline.reason.message);
setTimeout(() => console.log('same delay, later', deadline.aborted), 20);
AbortSignal.timeout(5000).onabort = () => console.log('keeps nothing alive');
