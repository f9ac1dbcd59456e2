// One abort, heard by timers, events and a stream: each fails after its own number of ticks.
// orders: 1
const { EventEmitter, on, once } = require('node:events');
const { PassThrough, addAbortSignal } = require('node:stream');
const { finished } = require('node:stream/promises');
const timers = require('node:timers/promises');
const controller = new AbortController();
const { signal } = controller;
const report = (name) => (error) => console.log(name, error.name, error.code, error.cause?.message);
const bus = new EventEmitter();
addAbortSignal(signal, new PassThrough()).on('error', report('stream')).on('close', () => console.log('stream closed'));
finished(new PassThrough(), { signal }).catch(report('finished'));
timers.setTimeout(500, null, { signal }).catch(report('timeout'));
timers.setInterval(500, null, { signal }).next().catch(report('interval'));
timers.scheduler.wait(500, { signal: AbortSignal.any([signal]) }).catch(report('wait'));
once(bus, 'x', { signal }).catch(report('once'));
on(bus, 'x', { signal }).next().catch(report('on'));
new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))).catch(report('by hand'));
setImmediate(() => {
  timers.setImmediate(null, { signal }).catch(report('immediate'));
  controller.abort(new Error('stop'));
  timers.setTimeout(1, null, { signal }).catch(report('already aborted'));
  process.nextTick(() => console.log('tick'));
  let ruler = Promise.resolve();
  for (let n = 1; n <= 7; n++) ruler = ruler.then(() => console.log('round', n));
});
