const constants = require('node:constants');
console.log(constants.hasOwnProperty('O_SYMLINK'), constants.O_SYMLINK, constants.O_CREAT, constants.ENOENT, constants.SIGTERM);
const dns = require('node:dns');
const fs = require('node:fs');
console.log(dns.TIMEOUT, dns.EOF, dns.promises.NOTFOUND, fs.FileReadStream === fs.ReadStream);

const segmenter = new Intl.Segmenter();
const emoji = /^\p{RGI_Emoji}$/v;
console.log(typeof segmenter, segmenter instanceof Intl.Segmenter, typeof emoji, emoji instanceof RegExp);

const sharedLength = Object.getOwnPropertyDescriptor(SharedArrayBuffer.prototype, 'byteLength').get;
for (const buffer of [new SharedArrayBuffer(4), new ArrayBuffer(4)]) {
  try {
    console.log(sharedLength.call(buffer));
  } catch (error) {
    console.log(error.name);
  }
}
console.log(Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'resizable').get.call(new ArrayBuffer(1)), typeof CryptoKey);
console.log(Object.getOwnPropertyDescriptor(SharedArrayBuffer.prototype, 'growable').get.call(new SharedArrayBuffer(1)));

try {
  new Request('http://localhost', { method: 'POST', body: new ReadableStream() });
} catch (error) {
  console.log(error.name, error.message);
}
const request = new Request('http://localhost', { method: 'POST', body: new ReadableStream(), duplex: 'half' });
console.log(request.headers.has('content-type'));
new ReadableStream().getReader().read().then(() => console.log('never'));
setImmediate(() => console.log('immediate'));
request.body.cancel().then(() => console.log('cancelled'));
