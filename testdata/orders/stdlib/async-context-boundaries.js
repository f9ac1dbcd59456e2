// A store follows scheduling, not subscription, unless a resource or a snapshot carries it.
// orders: 1
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { EventEmitter, EventEmitterAsyncResource } = require('node:events');
const channels = require('node:diagnostics_channel');
const [user, trace] = [new AsyncLocalStorage(), new AsyncLocalStorage({ defaultValue: '-' })];
const say = (where) => () => console.log(where, user.getStore(), trace.getStore());
const bus = new EventEmitter();
const gate = Promise.withResolvers();
const { snapshot, bound } = user.run('ann', () => {
  bus.on('x', say('listener')).on('x', AsyncResource.bind(say('bound listener')));
  gate.promise.then(say('reaction'));
  trace.run(1, () => { process.nextTick(say('tick')); user.exit(() => queueMicrotask(say('exited'))); });
  (async () => { await { then: (resolve) => resolve() }; say('after thenable')(); })();
  return { snapshot: AsyncLocalStorage.snapshot(), bound: new EventEmitterAsyncResource({ name: 'bound' }) };
});
user.run('bob', () => {
  bus.emit('x');
  gate.resolve();
  snapshot(say('snapshot'));
  bound.on('x', say('resource emitter')).emit('x');
});
try { user.run('cy', () => { throw new Error(); }); } catch { say('after a throw')(); }
const channel = channels.channel('jobs');
channel.bindStore(trace, (job) => job.id);
channels.subscribe('jobs', say('subscriber'));
channel.runStores({ id: 9 }, say('in the channel'));
setImmediate(() => { user.enterWith('dee'); say('entered')(); process.nextTick(say('tick of entered')); });
setImmediate(say('next immediate'));
setImmediate(() => user.run('eve', () => { user.disable(); say('disabled')(); }));
