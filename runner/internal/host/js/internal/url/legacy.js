// url.parse and its kin, which many servers still use on `request.url`.

const querystring = require('../../node/querystring');
const URL = require('../../globals/URL');
const { validateString } = require('../validate');

/** @typedef {string | null} Part */

/** The schemes that are always followed by a host. */
const hierarchical = /^(https?|wss?|ftp|gopher|file):$/;

class Url {
  /** @type {Part} */ protocol = null;
  /** @type {boolean | null} */ slashes = null;
  /** @type {Part} */ auth = null;
  /** @type {Part} */ host = null;
  /** @type {Part} */ port = null;
  /** @type {Part} */ hostname = null;
  /** @type {Part} */ hash = null;
  /** @type {Part} */ search = null;
  /** @type {Part | object} */ query = null;
  /** @type {Part} */ pathname = null;
  /** @type {Part} */ path = null;
  /** @type {Part} */ href = null;

  format() {
    return format(this);
  }
}

/** @param {string} text */
const escapeUnsafe = (text) =>
  text.replace(/[\t\n\r "'<>\\^`{|}]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

/**
 * Fills in the user, host and port, and returns the path that follows them.
 * @type {(url: Url, text: string) => string}
 */
function takeAuthority(url, text) {
  const [, auth, hostname, port, path] = /^(?:([^/]*)@)?([^/]*?)(?::(\d*))?(\/.*)?$/s.exec(text) ?? [];
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.port = port || null;
  url.host = hostname.toLowerCase() + (port ? `:${port}` : '');
  url.hostname = hostname.toLowerCase().replace(/^\[(.*)\]$/, '$1');
  return path ?? (hostname && hierarchical.test(url.protocol ?? '') ? '/' : '');
}

/** @type {(text: string | Url, parseQuery?: boolean, slashesDenoteHost?: boolean) => Url} */
function parse(text, parseQuery, slashesDenoteHost) {
  if (text instanceof Url) return text;
  validateString(text, 'url');
  const [, scheme, body, search, hash] = /^([A-Za-z0-9.+-]+:)?([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(text.trim()) ?? [];
  const url = new Url();
  url.protocol = scheme?.toLowerCase() ?? null;
  let path = body.replaceAll('\\', '/');
  if (path.startsWith('//') && (scheme || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(path))) {
    url.slashes = true;
    path = takeAuthority(url, path.slice(2));
  } else if (url.protocol && !hierarchical.test(url.protocol) && url.protocol !== 'javascript:') {
    path = takeAuthority(url, path);
  }
  url.hash = hash ? escapeUnsafe(hash) : null;
  url.search = search ? escapeUnsafe(search) : null;
  url.query = parseQuery ? querystring.parse(url.search?.slice(1)) : (url.search?.slice(1) ?? null);
  url.pathname = escapeUnsafe(path) || null;
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
  url.href = format(url);
  return url;
}

/** @type {(mark: string, text?: Part) => string} */
const prefixed = (mark, text) => (!text ? '' : text.startsWith(mark) ? text : mark + text);

/** @param {Partial<Url>} url */
function format({ protocol, slashes, auth, host, hostname, port, pathname, search, query, hash }) {
  const scheme = protocol ? protocol.replace(/:?$/, ':') : '';
  const place =
    host || (hostname ? `${/^[^[].*:/.test(hostname) ? `[${hostname}]` : hostname}${port ? `:${port}` : ''}` : '');
  const user = auth && place ? `${encodeURIComponent(auth).replaceAll('%3A', ':')}@` : '';
  const hasAuthority = slashes || (hierarchical.test(scheme) && (place || scheme === 'file:'));
  const path = (pathname ?? '').replace(/[#?]/g, encodeURIComponent);
  const fields = prefixed('?', search || querystring.stringify(query)).replaceAll('#', '%23');
  return (
    scheme +
    (hasAuthority ? `//${user}${place}${prefixed('/', path)}` : user + place + path) +
    fields +
    prefixed('#', hash)
  );
}

/** @type {(from: string, to: string) => string} */
function resolve(from, to) {
  // A base without a scheme borrows one, which is taken off again.
  const borrowed = 'relative://';
  const { href } = new URL(to, new URL(from, `${borrowed}/`));
  if (!href.startsWith(borrowed)) return href;
  return href.slice(borrowed.length + Number(!from.startsWith('/') && !to.startsWith('/')));
}

module.exports = { Url, format, parse, resolve };
