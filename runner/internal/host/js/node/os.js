// One fixed Linux machine: nothing here is read from the real one.

const CORES = 4;
const GIB = 2 ** 30;

/** Linux numbers them in this order, from 1. */
const signalNames =
  'HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS';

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

module.exports = require('../internal/lazy')(os, {
  constants: () => ({
    errno: Object.fromEntries(Object.entries(require('../internal/errno')).map(([code, [errno]]) => [code, -errno])),
    signals: Object.fromEntries(signalNames.split(' ').map((name, i) => [`SIG${name}`, i + 1])),
    priority: {
      PRIORITY_LOW: 19,
      PRIORITY_BELOW_NORMAL: 10,
      PRIORITY_NORMAL: 0,
      PRIORITY_ABOVE_NORMAL: -7,
      PRIORITY_HIGH: -14,
      PRIORITY_HIGHEST: -20,
    },
  }),
});
require('../internal/unmodelled')(module.exports, 'os', ['setPriority']);
