// What a process can learn about itself and its machine. None of it comes from the real one.

const core = require('../core');
const { invalidArgType, outOfRange } = require('../errors');
const loop = require('../loop');

/** @type {Record<number, { node: string, v8: string, uv: string }>} */
const RELEASES = {
  20: { node: '20.20.2', v8: '11.3.244.8', uv: '1.46.0' },
  22: { node: '22.22.3', v8: '12.4.254.21', uv: '1.52.1' },
  24: { node: '24.16.0', v8: '13.6.233.17', uv: '1.52.1' },
  26: { node: '26.10.0', v8: '14.6.202.34', uv: '1.52.1' },
};
const DEFAULT_ENVIRONMENT = { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: '/home/user', USER: 'user', LANG: 'C.UTF-8', TZ: 'UTC' };
const MEGABYTE = 2 ** 20;
const NANOSECONDS_AT_START = 1e12;

/** Whatever is stored in the environment becomes a string. */
function environment() {
  const variables = JSON.parse(core.launch('env')) ?? { ...DEFAULT_ENVIRONMENT };
  return new Proxy(variables, { set: (target, name, value) => Reflect.set(target, name, `${value}`) });
}

const nanoseconds = () => NANOSECONDS_AT_START + Math.round(loop.now() * 1e6);

/** @param {[number, number]} [earlier] */
function hrtime(earlier = [0, 0]) {
  if (!Array.isArray(earlier)) throw invalidArgType('time', 'Array', earlier);
  if (earlier.length !== 2) throw outOfRange('time', '2', earlier.length);
  const elapsed = nanoseconds() - earlier[0] * 1e9 - earlier[1];
  const seconds = Math.floor(elapsed / 1e9);
  return [seconds, elapsed - seconds * 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

const memoryUsage = () => ({ rss: memoryUsage.rss(), heapTotal: 8 * MEGABYTE, heapUsed: 4 * MEGABYTE, external: MEGABYTE, arrayBuffers: 0 });
memoryUsage.rss = () => 40 * MEGABYTE;

/** @type {Record<string, string | undefined>} */
const RESOURCE_NAMES = { timer: 'Timeout', immediate: 'Immediate' };

/** @param {import('../core').Task} task */
const resourceName = ({ queue, api }) =>
  RESOURCE_NAMES[queue] ?? (api.startsWith('fs.') ? 'FSReqCallback' : loop.unsupported(`process.getActiveResourcesInfo with ${api}`));

function getActiveResourcesInfo() {
  const names = loop.waiting().filter(({ ref, queue }) => ref && queue !== 'tick' && queue !== 'process').map(resourceName);
  // A timer counts until its callback has returned.
  if (loop.current().queue === 'timer') names.push('Timeout');
  return ['FSReqCallback', 'Timeout', 'Immediate'].flatMap((kind) => names.filter((name) => name === kind));
}

module.exports = {
  env: environment(),
  versions: { ...RELEASES[loop.version] },
  version: `v${RELEASES[loop.version].node}`,
  release: { name: 'node' },
  features: { inspector: false, ipv6: true, tls: false, uv: true, typescript: loop.version > 20 && 'strip' },
  config: { variables: {} },
  hrtime,
  memoryUsage,
  getActiveResourcesInfo,
  uptime: () => loop.now() / 1000,
  cpuUsage: (earlier = { user: 0 }) => ({ user: Math.round(loop.now() * 1000) - earlier.user, system: 0 }),
};
