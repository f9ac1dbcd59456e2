// Prints the names of the globals and of the members of modelled modules and objects, one on each line.

const modules = `assert async_hooks buffer child_process cluster console crypto diagnostics_channel dns dns/promises events fs
  fs/promises http https module net os path perf_hooks process querystring readline readline/promises stream stream/consumers
  stream/promises string_decoder timers timers/promises tty url util util/types worker_threads zlib`.split(/\s+/);

const { constants } = require('os');
const owners = {
  ...Object.fromEntries(modules.map((name) => [name, require(name)])),
  globalThis,
  Buffer,
  URL,
  'Buffer.prototype': Buffer.prototype,
  'Crypto.prototype': Crypto.prototype,
  'fs.constants': require('fs').constants,
  'os.constants': constants,
  'os.constants.errno': constants.errno,
  'os.constants.signals': constants.signals,
  abortSignal: new AbortController().signal,
  agent: new (require('http').Agent)(),
  domException: new DOMException(),
  duplex: new (require('stream').Duplex)(),
  event: new Event('name'),
  immediate: setImmediate(() => {}),
  netServer: require('net').createServer(),
  port: new MessageChannel().port1,
  response: new Response(),
  socket: new (require('net').Socket)(),
  timeout: setTimeout(() => {}),
};

for (let [owner, members] of Object.entries(owners)) {
  for (; members && members !== Object.prototype; members = Object.getPrototypeOf(members)) {
    for (const name of Object.getOwnPropertyNames(members)) {
      const { value, get } = Object.getOwnPropertyDescriptor(members, name);
      if (name !== 'constructor' && (get || value !== undefined)) console.log(`${owner}.${name}`);
    }
  }
}
