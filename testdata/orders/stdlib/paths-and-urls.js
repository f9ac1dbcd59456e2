// path, URL, the older url.parse, and querystring.
// orders: 1
const path = require('node:path');
const querystring = require('node:querystring');
const url = require('node:url');
const show = (...values) => console.log(JSON.stringify(values));
for (const text of ['', '.', '/', './', 'a', '/a', 'a/b/', '/a//b/../c.tar.gz', '../../a/./.b', '/..', 'a/..', 'a.', '..', 'a/b.c//']) {
  show(path.normalize(text), path.dirname(text), path.basename(text), path.extname(text), path.join('x', text), path.resolve('/r/s', text));
}
show(path.parse('/a/b.txt'), path.format({ root: '/', name: 'a', ext: 'js' }), path.format({ dir: 'd', base: 'b' }), path.basename('a/b.js', '.js'));
show(path.relative('/a/b/c', '/a/d'), path.relative('/a', '/a'), path.relative('/', '/a/b'), path.join(), path.posix.sep, path.win32.sep);
try { path.join('a', 1); } catch (error) { show(error.code, error.message); }

for (const text of ['../x y?q=é#f', '//Other.COM:443', 'http://münchen.de/%7e/./a', 'http://[::1]:80/', 'mailto:a@b', 'http://0x7f.1', 'http://a b/', 'file:///a/../b']) {
  const parsed = URL.parse(text, 'https://example.com/a/b');
  show(parsed, parsed?.origin, parsed?.host, parsed?.pathname);
}
try { new URL('/relative'); } catch (error) { show(error.name, error.code, error.message, error.input); }
const address = new URL('http://a/?b=2&a=1&b=3');
const { searchParams } = address;
searchParams.append('c d', 'é&~');
searchParams.set('b', 4);
searchParams.sort();
Object.assign(address, { port: 81, pathname: 'p q', hash: 'h', username: 'u', protocol: 'https' });
show(address, [...searchParams], searchParams.get('none'), searchParams.has('a', '2'), searchParams.size);
address.search = 'z=%zz+1&&y';
show(Object.fromEntries(searchParams), `${new URLSearchParams({ a: [1, 2] })}`, `${new URLSearchParams([['k', '']])}`);
show(url.pathToFileURL('/a b/#?%.js'), url.fileURLToPath('file:///a%20b/c'), url.urlToHttpOptions(address), url.format(address, { auth: false, fragment: false }));
for (const text of ['/a b?x=1&x=2#h', 'HTTP://u:p@Host:8080', '//a/b', 'a/b?', 'mailto:a@b.c', 'file:///a']) show(url.parse(text), url.parse(text, true).query);
show(url.format({ protocol: 'http', hostname: 'h', port: 1, pathname: 'p', query: { a: [1, 2] } }), url.resolve('/one/two', 'three'), url.resolve('http://h/a', '/b'));
console.log(querystring.parse('a=1&a=2&b=x+y%21&c&=d&e=%E0%A4%A'), querystring.parse('a:1;b:2', ';', ':'));
show(querystring.stringify({ a: [1, 'é'], b: null, c: true, d: {}, 'e f': '&' }));
