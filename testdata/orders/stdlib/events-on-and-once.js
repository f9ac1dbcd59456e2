// How many microtasks events.on and events.once take to deliver, fail and abort.
// orders: 1
const { EventEmitter, on, once, getEventListeners } = require('node:events');
function ruler(name) {
  let chain = Promise.resolve();
  for (let n = 1; n <= 5; n++) chain = chain.then(() => console.log(name, n));
}
async function drain(name, iterator, stopAt) {
  try {
    for await (const [value] of iterator) {
      console.log(name, value.type ?? value);
      if (value === stopAt) break;
    }
    console.log(name, 'ended');
  } catch (error) {
    console.log(name, 'threw', error.name, error.message, error.cause);
  }
}
const bus = Object.assign(new EventEmitter(), { pause: () => console.log('pause'), resume: () => console.log('resume') });
const target = new EventTarget();
const controller = new AbortController();
const { signal } = controller;
drain('breaks', on(bus, 'n'), 2);
drain('closes', on(bus, 'n', { close: ['end'], highWaterMark: 1 }));
drain('fails', on(bus, 'other'));
drain('aborts', on(target, 'ping', { signal }));
once(target, 'ping').then(([event]) => console.log('once', event.type));
once(target, 'never', { signal }).catch((error) => console.log('once', error.code));
once(bus, 'never').catch((error) => console.log('once', error.message));
once(bus, 'never', { signal: AbortSignal.abort() }).catch((error) => console.log('at once', error.cause.name));
ruler('start');
setImmediate(() => { for (const n of [1, 2, 3]) bus.emit('n', n); bus.emit('end'); ruler('values'); });
setImmediate(() => { bus.emit('error', new Error('broken')); ruler('error'); });
setImmediate(() => { target.dispatchEvent(new Event('ping')); controller.abort('enough'); ruler('abort'); });
setImmediate(() => console.log(bus.eventNames(), getEventListeners(signal, 'abort')));
