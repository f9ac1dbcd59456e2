// Dispatch is synchronous and follows the live list; what a listener throws surfaces a tick later.
// orders: 1
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const target = new EventTarget();
const say = (text) => () => console.log(text);
const [twice, removed] = [say('added twice, heard once'), say('removed')];
const controller = new AbortController();
target.addEventListener('a', twice);
target.addEventListener('a', twice);
target.addEventListener('a', () => { target.removeEventListener('a', removed); target.addEventListener('a', say('added midway'), { once: true }); }, { once: true });
target.addEventListener('a', removed);
target.addEventListener('a', { handleEvent(event) { console.log(event.detail, event.eventPhase, event.currentTarget === target); event.preventDefault(); } });
target.addEventListener('a', say('until aborted'), { signal: controller.signal });
const event = new CustomEvent('a', { detail: 1, cancelable: true });
console.log(target.dispatchEvent(event), event.defaultPrevented, event.eventPhase, event.currentTarget, event.target === target);
controller.abort();
console.log(target.dispatchEvent(new CustomEvent('a')));

target.addEventListener('b', () => target.addEventListener('b', say('added by the last listener')), { once: true });
target.dispatchEvent(new Event('b'));
target.addEventListener('c', (again) => { try { target.dispatchEvent(again); } catch (error) { console.log(error.code); } });
target.addEventListener('c', async () => { throw new Error('async'); });
target.addEventListener('c', () => { throw new Error('sync'); });
target.addEventListener('c', (last) => last.stopImmediatePropagation());
target.addEventListener('c', say('silenced'));
process.nextTick(say('tick before'));
target.dispatchEvent(new Event('c'));
process.nextTick(say('tick after'));
Promise.resolve().then(say('microtask'));
setImmediate(say('immediate'));
