// The Go half of the file system (package vfs), and the shapes that the fs modules share.

export interface Info {
  mode: number;
  ino: number;
  nlink: number;
  size: number;
  atime: number;
  mtime: number;
  ctime: number;
  birthtime: number;
}

export interface OpenFile {
  path: string;
  stat(): Info;
  chmod(mode: number): void;
  setTimes(atime: number, mtime: number): void;
  read(into: Uint8Array, position: number): number;
  write(data: Uint8Array, position: number): number;
  truncate(size: number): void;
}

/** A failure is thrown as an error whose message is the system's code. */
export interface Disk {
  stat(path: string, follow: boolean): Info;
  peek(path: string): Info;
  isSeededFile(path: string): boolean;
  realpath(path: string): string;
  locate(path: string): string;
  readDir(path: string): { name: string; mode: number }[];
  mkdir(path: string, mode: number): void;
  symlink(target: string, path: string): void;
  link(existing: string, path: string): void;
  readlink(path: string): string;
  unlink(path: string): void;
  rmdir(path: string): void;
  removeAll(path: string): void;
  rename(from: string, to: string): void;
  open(path: string, flags: number, mode: number): OpenFile;
  changes(): { path: string; digest: string; size: number }[];
  untouched(path: string): boolean;
  seedDir(path: string): void;
  seedFile(path: string, text: string): void;
}

/** A resource and whether it is written. Two trips commute unless one writes what the other claims. */
export type Claim = [key: string, writes: boolean];

/** One system call: in an asynchronous operation, one trip to the thread pool and so one loop turn. */
export interface Trip {
  claims: Claim[];
  /** It changes a file or a directory. */
  changes?: boolean;
  run(): unknown;
  /** How many trips, this one first, are sure to follow one another, and so can be scheduled as one. */
  span?: number;
  /** How many loop turns those take, if not one each. */
  turns?: number;
}

/** An operation yields its trips, and is resumed with the result of each. */
export type Operation<T = void> = Generator<Trip, T, any>;

export type Callback = (error: any, ...results: any[]) => void;

/** Options as programs pass them, before they are checked. */
export type Options = Record<string, any>;
