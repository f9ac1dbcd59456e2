// Buffer, string_decoder and the text codecs.
// orders: 1
const { StringDecoder } = require('node:string_decoder');
const attempt = (fn) => { try { console.log(fn()); } catch (error) { console.log(error.name, error.code, error.message); } };
const text = 'aé€😀';
for (const encoding of ['utf8', 'UTF-16LE', 'latin1', 'ascii', 'base64', 'base64url', 'hex']) {
  const decoder = new StringDecoder(encoding);
  const source = Buffer.from(text, encoding === 'UTF-16LE' ? encoding : 'utf8');
  console.log([source.toString(encoding)], Buffer.from(source.toString(encoding), encoding));
  if (encoding !== 'UTF-16LE') console.log(JSON.stringify([...[...source].map((byte) => decoder.write(Buffer.of(byte))), decoder.end()]));
  else console.log([decoder.write(source.subarray(0, 8)), decoder.end(source.subarray(8))]);
}
console.log([Buffer.from([0xe2, 0x82, 0x41, 0xff, 0xf0, 0x9f]).toString(), new StringDecoder().end(Buffer.of(0xe2)), Buffer.from('\ufeffa').toString().length]);
console.log(Buffer.from('abzz', 'hex'), Buffer.from('abc', 'hex'), Buffer.from('YW Jj\nZA', 'base64'), Buffer.from('YWJjZ', 'base64'), Buffer.from('\ud800'));
const buffer = Buffer.from('hello world');
buffer.slice(0, 1).fill('J');
console.log(`${buffer}`, buffer.toString('utf8', 6), buffer.subarray(-2), buffer.map((byte) => byte + 1), JSON.stringify(buffer.subarray(0, 2)));
console.log(buffer.indexOf('o'), buffer.indexOf('o', 5), buffer.lastIndexOf('o', -5), buffer.indexOf(0x20), buffer.includes('x'), buffer.indexOf('6c', 'hex'));
console.log(Buffer.concat([buffer, buffer], 13), Buffer.alloc(5, 'ab'), Buffer.from([257, -1]), Buffer.byteLength(text), Buffer.compare(buffer, Buffer.of(1)));
const small = Buffer.alloc(4);
console.log(small.write('a€€'), small, buffer.copy(small, 2, 6), small, small.swap16(), small.equals(Buffer.from(small)), small instanceof Uint8Array);
const wide = Buffer.alloc(8);
for (const [type, value] of [['UInt8', 200], ['Int16BE', -2], ['Uint32LE', 7e8], ['FloatBE', 1.5], ['DoubleLE', 0.1], ['BigInt64BE', -5n]]) {
  console.log(wide[`write${type}`](value), wide, wide[`read${type}`]());
}
console.log(wide.writeIntBE(-70000, 1, 3), wide.readIntBE(1, 3), wide.readUIntLE(0, 6));
for (const failing of [() => Buffer.from(1), () => Buffer.from('a', 'nope'), () => Buffer.alloc(-1), () => Buffer.concat(['a']), () => wide.readInt32BE(5),
  () => wide.writeUInt8(256), () => small.readDoubleBE(), () => atob('*'), () => btoa('€'), () => new TextDecoder('nope'),
  () => new TextDecoder('utf-8', { fatal: true }).decode(Buffer.of(0xff))]) attempt(failing);
const decoder = new TextDecoder();
const encoded = new TextEncoder().encode(`\ufeff${text}`);
console.log(encoded, [decoder.decode(encoded.subarray(0, 5), { stream: true }), decoder.decode(encoded.subarray(5))]);
console.log(new TextEncoder().encodeInto(text, new Uint8Array(5)), new TextDecoder('latin1').encoding, btoa('hé'), atob('aOk='));
