// Meta events, monitors, the leak warning and captured rejections, each at its moment.
// orders: 1
const EventEmitter = require('node:events');
function Old() { EventEmitter.call(this); }
require('node:util').inherits(Old, EventEmitter);
const bus = new Old();
const [a, b] = [function a() { console.log('a'); }, function b() { console.log('b'); }];
bus.on('removeListener', (name, listener) => console.log('removed', name, listener.listener ? 'a wrapper' : listener.name));
bus.on('newListener', function announce(name, listener) { console.log('adding', name, listener.name, bus.listenerCount(name)); });
bus.on('x', a).prependOnceListener('x', b).once('x', a).on('y', b);
console.log(bus.eventNames(), bus.listeners('x'), bus.rawListeners('x')[0].listener, bus.listenerCount('x', a));
console.log(bus.emit('x'), bus.emit('none'));
bus.on('x', b).removeAllListeners();

bus.on(EventEmitter.errorMonitor, (error) => console.log('monitor', error));
try { bus.emit('error', { a: 1 }); } catch (error) { console.log(error.code, error.message, error.context); }
try { bus.on('x', 'text'); } catch (error) { console.log(String(error)); }

process.on('warning', (warning) => console.log(warning.name, warning.count, warning.message));
bus.setMaxListeners(1).on('z', a).on('z', a).on('z', a);

const careful = new EventEmitter({ captureRejections: true });
careful.on('job', async () => { throw new Error('failed job'); }).on('error', (error) => console.log('captured', error.message)).emit('job');
const routed = new EventEmitter({ captureRejections: true });
routed[Symbol.for('nodejs.rejection')] = (...args) => console.log('routed', args);
routed.on('job', () => Promise.reject('why')).emit('job', 1);
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('round 1')).then(() => process.nextTick(() => console.log('tick from round 2')));
