// Hashes and derived keys are the real ones.
// orders: 1
const crypto = require('node:crypto');
const hash = crypto.createHash('SHA256').update('a');
console.log(hash.copy().update('b').digest('hex'), hash.digest('base64'), crypto.hash('md5', 'a'));
console.log(crypto.createHmac('sha512', 'key').update('ff', 'hex').digest().subarray(0, 4));
console.log(crypto.pbkdf2Sync('pw', 'salt', 10, 8, 'sha1'), crypto.scryptSync('pw', 'salt', 8, { N: 16 }), crypto.hkdfSync('sha256', 'k', 's', 'i', 4));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()), crypto.randomInt(5, 6));
console.log(crypto.timingSafeEqual(crypto.randomBytes(16), crypto.randomBytes(16)), crypto.randomFillSync(new Uint16Array(3)).length);
for (const attempt of [() => hash.digest(), () => crypto.pbkdf2Sync('a', 'b', 1, 1, 'x'), () => crypto.scryptSync('a', 'b', 8, { N: 3 })]) {
  try { attempt(); } catch (error) { console.log(error.code); }
}
crypto.createHash('sha1').setEncoding('hex').end('a').on('data', console.log);
crypto.scrypt('pw', 'salt', 4, { N: 16 }, (error, key) => {
  console.log(error, key);
  crypto.subtle.digest('SHA-1', key).then((digest) => console.log(Buffer.from(digest).toString('hex')));
});
