const URL = require('../globals/URL');

const errors = () => require('../internal/errors');
const legacy = () => require('../internal/url/legacy');

/** @param {string | URL} location */
function fileURLToPath(location) {
  const url = typeof location === 'string' ? new URL(location) : location;
  const { codedError, invalidArgType } = errors();
  if (!url?.href) throw invalidArgType('path', ['string', 'URL'], location);
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  if (/%2f/i.test(url.pathname)) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(url.pathname);
}

/** @param {string} file */
function pathToFileURL(file) {
  require('../internal/validate').validateString(file, 'path');
  const absolute = require('./path').resolve(file);
  const slash = file.endsWith('/') && absolute !== '/' ? '/' : '';
  return new URL(`file://${absolute.replace(/[%\\\t\n\r ?#[\]^|]/g, encodeURIComponent)}${slash}`);
}

/** @param {URL} url */
function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return Object.assign(
    Object.create(null),
    url,
    { protocol, hostname: hostname.replace(/^\[(.*)\]$/, '$1'), hash, search, pathname, path: pathname + search, href },
    port && { port: Number(port) },
    (username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` },
  );
}

/** @type {(url: any, options?: { auth?: boolean, search?: boolean, fragment?: boolean }) => string} */
function format(url, { auth = true, search = true, fragment = true } = {}) {
  if (typeof url === 'string') return String(legacy().parse(url).href);
  if (Object(url) !== url) throw errors().invalidArgType('urlObject', ['Object', 'string'], url);
  if (!(url instanceof URL)) return legacy().format(url);
  return Object.assign(
    new URL(url),
    !auth && { username: '', password: '' },
    !search && { search: '' },
    !fragment && { hash: '' },
  ).href;
}

const eager = {
  URL,
  domainToASCII: (/** @type {string} */ domain) => URL.parse(`ws://${domain}`)?.hostname ?? '',
  fileURLToPath,
  format,
  pathToFileURL,
  urlToHttpOptions,
};

module.exports = require('../internal/lazy')(eager, {
  URLSearchParams: () => require('../globals/URLSearchParams'),
  Url: () => legacy().Url,
  parse: () => legacy().parse,
  resolve: () => legacy().resolve,
});
require('../internal/unmodelled')(module.exports, 'url', [
  'URLPattern',
  'domainToUnicode',
  'fileURLToPathBuffer',
  'resolveObject',
]);
