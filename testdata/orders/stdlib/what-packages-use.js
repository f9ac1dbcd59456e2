// busboy reads and protobufjs writes a Buffer by encoding; tar takes Windows paths apart; sinon copies Intl.
const { win32 } = require('node:path');

const buffer = Buffer.alloc(8, '.');
console.log(buffer.utf8Write('é€', 1), buffer.hexWrite('4142', 6, 1), buffer.utf8Slice(1, 7), buffer.latin1Slice(0, 3), buffer.base64Slice());
console.log(Buffer.prototype.asciiSlice.call(Uint8Array.of(104, 105), 0, 2));

for (const text of ['', 'a/b.txt', '/a', 'C:', 'c:a', 'C:\\a\\b.c\\', '\\\\host\\share', '//host/share/a/b', '//?/C:/a', '//a', '///a//b']) {
  console.log(JSON.stringify([text, win32.isAbsolute(text), win32.parse(text)]));
}

console.log(Object.getOwnPropertyNames(Intl).includes('DateTimeFormat'), typeof Intl.DateTimeFormat.prototype, Intl.Missing, String(Intl));

// minizlib, under tar, drives a zlib stream synchronously and keeps it from closing.
const zlib = require('node:zlib');
const gzip = zlib.createGzip();
const handle = gzip._handle;
handle.close = () => {};
const parts = [['one ', zlib.constants.Z_NO_FLUSH], ['two ', zlib.constants.Z_SYNC_FLUSH], ['three', zlib.constants.Z_FINISH]].map(([text, flag]) => {
  const { concat } = Buffer;
  Buffer.concat = (list) => list;
  const output = gzip._processChunk(Buffer.from(text), flag);
  Buffer.concat = concat;
  gzip._handle = handle;
  return concat([output].flat());
});
console.log(String(zlib.gunzipSync(Buffer.concat(parts))));

// pino writes to the descriptor, from the thread pool, unless stdout's write has been replaced.
const isReplaced = (stream) => stream.write !== stream.constructor.prototype.write;
console.log(isReplaced(process.stdout), Object.hasOwn(process.stdout, 'write'), process.stdout instanceof require('node:stream').Writable);
process.stderr.write = () => true;
console.log(isReplaced(process.stderr));
