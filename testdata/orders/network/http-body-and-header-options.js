const http = require('http');

function attempt(label, action) {
  try {
    action();
    console.log(label, 'is accepted');
  } catch (error) {
    console.log(label, error.code, error.message);
  }
}

const answers = {
  '/long': (response) => {
    response.strictContentLength = true;
    response.setHeader('Content-Length', 4);
    attempt('a part', () => response.write('ab'));
    attempt('too much', () => response.write('cde'));
    attempt('too little', () => response.end('c'));
    attempt('the rest', () => response.end('cd'));
  },
  '/unsized': (response) => {
    response.strictContentLength = true;
    response.write('any');
    attempt('no stated length', () => response.end('thing'));
  },
  '/empty': (response) => {
    response.writeHeader(204);
    attempt('a write to 204', () => response.write('x'));
    attempt('a last write to 204', () => response.end('x'));
    attempt('no body', () => response.end());
  },
  '/twice': (response, request) => {
    console.log('server sees', request.headers.authorization);
    response.writeHead(200, ['ETag', 'a', 'ETag', 'b']).end();
  },
};

const options = { joinDuplicateHeaders: true, rejectNonStandardBodyWrites: true };
const server = http.createServer(options, (request, response) => answers[request.url](response, request));

server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  const headers = ['Host', 'localhost', 'Authorization', 'one', 'Authorization', 'two'];
  for (const [path, joinDuplicateHeaders] of [['/long'], ['/unsized'], ['/empty'], ['/twice', false], ['/twice', true]]) {
    const response = await new Promise((resolve) => http.get({ host: '127.0.0.1', port, path, headers, joinDuplicateHeaders }, resolve));
    console.log(path, response.statusCode, response.headers.etag, (await response.toArray()).join(''));
  }
  server.close();
});
