const fs = require('fs');
const http = require('http');
const net = require('net');
const readline = require('readline');
const { PassThrough } = require('stream');

console.log(process.stdout.setEncoding('utf8') === process.stdout);
console.log(DOMException.NOT_FOUND_ERR, new DOMException('', 'SyntaxError').code === DOMException.prototype.SYNTAX_ERR);

const { cache, credentials, keepalive, mode } = new Request('http://localhost/', { credentials: 'omit' }).clone();
console.log(cache, credentials, keepalive, mode);

const server = net.createServer({ keepAlive: true, keepAliveInitialDelay: 2500, highWaterMark: 10 });
console.log(server.noDelay, server.keepAlive, server.keepAliveInitialDelay, server.highWaterMark, http.createServer().noDelay);

const lines = readline.createInterface({ input: new PassThrough(), history: ['earlier'] });
lines.write('later\n');
console.log(lines.history);
lines.close();

const file = fs.createReadStream(__filename);
console.log(file.autoClose);
file.autoClose = false;
file.resume().on('end', () => setImmediate(async () => {
  console.log('destroyed', file.destroyed);
  file.close();
  const entries = fs.opendirSync(__dirname).entries();
  console.log((await entries.next()).done, (await entries.return()).done);
}));
