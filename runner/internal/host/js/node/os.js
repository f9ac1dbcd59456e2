// One fixed Linux machine: nothing here is read from the real one.

const CORES = 4;
const GIB = 2 ** 30;

const homedir = () => '/home/user';

const os = {
  EOL: '\n',
  devNull: '/dev/null',
  arch: () => 'x64',
  availableParallelism: () => CORES,
  cpus: () =>
    Array.from({ length: CORES }, () => ({
      model: 'Virtual CPU',
      speed: 2400,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  endianness: () => 'LE',
  freemem: () => 4 * GIB,
  getPriority: () => 0,
  homedir,
  hostname: () => 'localhost',
  loadavg: () => [0, 0, 0],
  machine: () => 'x86_64',
  networkInterfaces: () => ({
    lo: [
      {
        address: '127.0.0.1',
        netmask: '255.0.0.0',
        family: 'IPv4',
        mac: '00:00:00:00:00:00',
        internal: true,
        cidr: '127.0.0.1/8',
      },
    ],
  }),
  platform: () => 'linux',
  release: () => '6.1.0',
  tmpdir: () => '/tmp',
  totalmem: () => 8 * GIB,
  type: () => 'Linux',
  uptime: () => 3600 + require('../internal/loop').now() / 1000,
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: homedir(), shell: '/bin/sh' }),
  version: () => '#1 SMP',
};

module.exports = require('../internal/lazy')(os, { constants: () => require('../internal/os-constants') });
require('../internal/unmodelled')(module.exports, 'os', ['setPriority']);
