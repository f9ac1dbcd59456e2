// A sleep with a signal resolves some microtasks later than one without.
// orders: 1
const timers = require('node:timers/promises');
function ruler(name) {
  let chain = Promise.resolve();
  for (let n = 1; n <= 8; n++) chain = chain.then(() => console.log(`${name} ${n}`));
}
const controller = new AbortController();
timers.setTimeout(5000, null, { signal: controller.signal }).catch(() => console.log('aborted'));
timers.setTimeout(1, null, { signal: AbortSignal.abort() }).catch(() => console.log('aborted before'));
timers.setImmediate(null, { signal: controller.signal }).catch(() => console.log('immediate aborted'));
controller.abort();
ruler('round');
