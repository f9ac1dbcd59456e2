// The shapes that the stream modules share.

import type { ReadSide } from './read-side';
import type { WriteSide } from './write-side';

export type Callback = (error?: any, value?: any) => void;

/** A chunk in object mode is any value at all. */
export type Chunk = any;

export interface Signal {
  aborted: boolean;
  reason: unknown;
  addEventListener(type: string, listener: () => void, options?: object): void;
  removeEventListener(type: string, listener: () => void): void;
}

export interface StreamOptions {
  objectMode?: boolean;
  readableObjectMode?: boolean;
  writableObjectMode?: boolean;
  highWaterMark?: number;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
  encoding?: string | null;
  defaultEncoding?: string;
  decodeStrings?: boolean;
  autoDestroy?: boolean;
  emitClose?: boolean;
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  captureRejections?: boolean;
  signal?: Signal;
  /** The implementation's methods: read, write, writev, final, transform, flush, construct, destroy. */
  [method: string]: any;
}

/** Any emitter that a program passes off as a stream: ours, a package's copy of Node's, or a legacy one. */
export interface AnyStream {
  _readableState?: ReadSide;
  _writableState?: WriteSide;
  on(event: string, listener: (...args: any[]) => void): unknown;
  emit(event: string, ...args: unknown[]): boolean;
  [member: string]: any;
}

export interface BufferedWrite {
  chunk: Chunk;
  encoding: string;
  callback: Callback;
}
