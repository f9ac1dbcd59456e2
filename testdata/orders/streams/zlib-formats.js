// Every format round-trips, and damaged input is named.
// orders: 1
const zlib = require('node:zlib');
for (const [pack, unpack] of [['deflate', 'inflate'], ['deflateRaw', 'inflateRaw'], ['deflate', 'unzip'], ['brotliCompress', 'brotliDecompress']]) {
  console.log(String(zlib[unpack + 'Sync'](zlib[pack + 'Sync']('text'))));
}
const packed = zlib.gzipSync('ab');
console.log(String(zlib.gunzipSync(Buffer.concat([packed, packed, Buffer.alloc(3)]))), zlib.crc32('ab'));
for (const input of ['plain', packed.subarray(0, -3), Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8, 1)])]) {
  try { zlib.gunzipSync(input); } catch (error) { console.log(error.code, error.errno, error.message); }
}
zlib.createGunzip().end('plain').on('error', (error) => console.log(error.code)).on('close', () => console.log('close'));
