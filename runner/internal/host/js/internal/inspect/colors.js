// Terminal styles by name, each with the codes that turn it on and off.

/** @type {Record<string, [on: number, off: number]>} */
const colors = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
};

['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'].forEach((hue, i) => {
  const background = (/** @type {string} */ name) => `bg${name[0].toUpperCase()}${name.slice(1)}`;
  colors[hue] = [30 + i, 39];
  colors[background(hue)] = [40 + i, 49];
  for (const bright of hue === 'black' ? ['gray', 'grey', 'blackBright'] : [`${hue}Bright`]) {
    colors[bright] = [90 + i, 39];
    colors[background(bright)] = [100 + i, 49];
  }
});

/** @type {Record<string, string>} */
const styles = {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};

/** @type {(text: string, color: string) => string} */
const paint = (text, color) => (colors[color] ? `\x1b[${colors[color][0]}m${text}\x1b[${colors[color][1]}m` : text);

module.exports = { colors, paint, styles };
