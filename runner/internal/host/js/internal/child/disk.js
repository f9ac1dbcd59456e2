// The files that simulated commands read and write: the same ones that the program sees.

const path = require('../../node/path');
const { O_APPEND, O_CREAT, O_RDONLY, O_TRUNC, O_WRONLY } = require('../fs/constants');
const { isDirectory } = require('../fs/stats');
const { disk, openFiles } = require('../fs/trips');
const errors = require('../errors');
const loop = require('../loop');

/** @type {(cwd: string, name: string) => boolean} */
const exists = (cwd, name) => disk.peek(path.resolve(cwd, name)).mode !== 0;

/** @type {(cwd: string, name: string) => Uint8Array | undefined} */
function read(cwd, name) {
  const { mode, size } = disk.peek(path.resolve(cwd, name));
  if (mode === 0 || isDirectory(mode)) return undefined;
  const data = new Uint8Array(size);
  disk.open(path.resolve(cwd, name), O_RDONLY, 0).read(data, 0);
  return data;
}

/** @type {(cwd: string, name: string, truncate: boolean) => (data: Uint8Array) => void} */
function appenderTo(cwd, name, truncate) {
  const target = path.resolve(cwd, name);
  if (!exists(target, '..') || isDirectory(disk.peek(target).mode)) loop.unsupported(`a shell that cannot create ${name}`);
  const file = disk.open(target, O_WRONLY | O_CREAT | O_APPEND | (truncate ? O_TRUNC : 0), 0o666);
  return (data) => void file.write(data, -1);
}

/** @type {(fd: number) => (data: Uint8Array) => void} */
function appenderOf(fd) {
  const file = openFiles.get(fd);
  if (!file) throw errors.systemError('EBADF', 'spawn');
  return (data) => void file.write(data, -1);
}

/** @type {(script: string) => string} The file that `node` runs for an absolute path, as `require` finds it; '' if none. */
const findScript = (script) => require('../modules/native').resolve(script, script, false);

module.exports = { appenderOf, appenderTo, exists, findScript, read };
