const fs = require('fs');
const os = require('os');
const zlib = require('zlib');
const { PassThrough } = require('stream');

console.log(crypto instanceof Crypto, crypto.subtle instanceof SubtleCrypto, performance instanceof Performance, `${crypto}`);
console.log(performance.mark('a') instanceof PerformanceMark, performance.now === Performance.prototype.now);
try {
  new Crypto();
} catch (error) {
  console.log(error.code);
}
console.log(zlib.Z_SYNC_FLUSH, zlib.codes[-3], zlib.codes.Z_BUF_ERROR, Object.keys(zlib.codes).length);
console.log(fs.R_OK | fs.W_OK, fs.constants.UV_DIRENT_LINK, os.constants.errno.EALREADY, os.constants.errno.EOF, require('constants').SIGIOT);
console.log(Buffer.from('a').inspect(), console.createTask('a').run(() => 'ran'));

const source = new PassThrough();
source.pipe(new PassThrough());
console.log(source._readableState.pipesCount, source._readableState.closeEmitted);
source.destroy();
setImmediate(() => console.log(source._writableState.closeEmitted));
