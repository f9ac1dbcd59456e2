// Regular expression literals with the flags that goja lacks.

const loop = require('../loop');

const { exec } = RegExp.prototype;

/** What the v flag adds to the u flag: set operations, nested classes, strings and their properties. */
const SET_SYNTAX = /\[[^\]]*(?:\[|--|&&)|\\q\{|\\p\{(?:RGI_|Basic_Emoji|Emoji_Keycap)/;

/**
 * goja does not tell where groups matched. Where a group's text occurs just once in the match, and
 * nothing looks around, it can only be there.
 * @param {RegExpExecArray} match
 * @param {string} source
 */
function indicesOf(match, source) {
  /** @param {string | undefined} text */
  const place = (text) => {
    if (text === undefined) return undefined;
    const offset = match[0].indexOf(text);
    if (offset !== match[0].lastIndexOf(text) || (match.length > 1 && /\(\?<?[=!]/.test(source))) {
      loop.unsupported("the indices of this regular expression's groups");
    }
    return [match.index + offset, match.index + offset + text.length];
  };
  const groups = match.groups && Object.fromEntries(Object.entries(match.groups).map(([name, text]) => [name, place(text)]));
  return Object.assign(match.map(place), { groups: groups && Object.setPrototypeOf(groups, null) });
}

/**
 * @param {string} source
 * @param {string} flags
 */
module.exports = function createRegExp(source, flags) {
  const [hasIndices, unicodeSets] = [flags.includes('d'), flags.includes('v')];
  if (unicodeSets && SET_SYNTAX.test(source.replace(/\\[^pq]/g, ''))) {
    // A package may hold such a pattern and never use it.
    return new Proxy(/(?:)/, { get: () => loop.unsupported('set notation in a regular expression with the v flag') });
  }
  const pattern = new RegExp(source, flags.replace('d', '').replace('v', 'u'));
  Object.defineProperties(pattern, { hasIndices: { value: hasIndices }, unicodeSets: { value: unicodeSets } });
  if (!hasIndices) return pattern;
  /** @param {string} text */
  const execWithIndices = (text) => {
    const match = exec.call(pattern, text);
    return match && Object.defineProperty(match, 'indices', { get: () => indicesOf(match, source), enumerable: true });
  };
  return Object.defineProperty(pattern, 'exec', { value: execWithIndices });
};
