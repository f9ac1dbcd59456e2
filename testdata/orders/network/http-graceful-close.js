// close waits for the request under way.
// orders: 1
const http = require('node:http');
const fs = require('node:fs');
const server = http.createServer((request, response) => {
  server.close(() => console.log('closed'));
  console.log('closing');
  fs.readFile(__filename, (error, data) => setTimeout(() => response.end(data.subarray(0, 8)), 20));
});
server.listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
    response.on('data', (data) => console.log(String(data))).on('end', () => console.log('end'));
  });
});
