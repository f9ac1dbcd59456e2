// Stats and Dirent.

const { S_IFBLK, S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFMT, S_IFREG, S_IFSOCK } = require('./constants');

/** @import { Info, Options } from './types' */

/** @type {() => void} Has the search try other times too. */
const noteFileTimes = native('noteFileTimes');

const kind = Symbol('type');

/** @param {number} mode */
const isDirectory = (mode) => (mode & S_IFMT) === S_IFDIR;

/**
 * @template {{mode?: number | bigint, [kind]?: number}} T
 * @param {T} prototype
 */
function addKindTests(prototype) {
  const kinds = {
    isFile: S_IFREG,
    isDirectory: S_IFDIR,
    isSymbolicLink: S_IFLNK,
    isBlockDevice: S_IFBLK,
    isCharacterDevice: S_IFCHR,
    isFIFO: S_IFIFO,
    isSocket: S_IFSOCK,
  };
  for (const [name, bits] of Object.entries(kinds)) {
    /** @this {T} */
    const test = function () {
      return (Number(this[kind] ?? this.mode) & S_IFMT) === bits;
    };
    Object.defineProperty(prototype, name, { value: test, writable: true, configurable: true });
  }
}

class Stats {
  /**
   * @param {Info} info
   * @param {Options} [options]
   */
  constructor({ mode, nlink, ino, size, atime, mtime, ctime, birthtime }, options) {
    noteFileTimes();
    const number = options?.bigint ? (/** @type {number} */ value) => BigInt(Math.trunc(value)) : Number;
    this.dev = number(1);
    this.mode = number(mode);
    this.nlink = number(nlink);
    this.uid = this.gid = number(1000);
    this.rdev = number(0);
    this.blksize = number(4096);
    this.ino = number(ino);
    this.size = number(size);
    this.blocks = number(Math.ceil(size / 4096) * 8);
    this.atimeMs = number(atime);
    this.mtimeMs = number(mtime);
    this.ctimeMs = number(ctime);
    this.birthtimeMs = number(birthtime);
    if (!options?.bigint) return;
    for (const [name, ms] of Object.entries({ atime, mtime, ctime, birthtime })) Reflect.set(this, `${name}Ns`, number(ms * 1e6));
  }

  get atime() {
    return new Date(Number(this.atimeMs));
  }

  get mtime() {
    return new Date(Number(this.mtimeMs));
  }

  get ctime() {
    return new Date(Number(this.ctimeMs));
  }

  get birthtime() {
    return new Date(Number(this.birthtimeMs));
  }
}

class Dirent {
  /**
   * @param {string | Uint8Array} name
   * @param {number} mode
   * @param {string} parentPath
   */
  constructor(name, mode, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    if (require('../loop').version < 24) this.path = parentPath;
    this[kind] = mode;
  }
}

addKindTests(Stats.prototype);
addKindTests(Dirent.prototype);

module.exports = { Stats, Dirent, isDirectory };
