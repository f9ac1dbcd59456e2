// The source panel.
/* global data, element, part, reveal */
/* exported showSource */

const KEYWORDS =
  'async|await|break|case|catch|class|const|continue|default|do|else|export|extends|false|finally|for|from|function|if|' +
  'import|in|instanceof|let|new|null|of|return|static|switch|this|throw|true|try|typeof|undefined|var|while|yield';

// Good enough for colour: a regular expression that holds a quote may tint the rest of its line.
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?\*\/)/.source,
    /(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`)/.source,
    `(?<keyword>(?<![.\\w$])(?:${KEYWORDS})(?![\\w$]))`,
    /(?<number>(?<![\w$])\d[\w.]*)/.source,
  ].join('|'),
  'g',
);

/**
 * @param {string} source
 * @returns {HTMLElement[]} One for each line.
 */
function highlight(source) {
  const text = source.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const lines = [element('li', '')];
  /** @type {(piece: string, kind: string) => void} */
  const emit = (piece, kind) => {
    piece.split('\n').forEach((fragment, i) => {
      if (i > 0) lines.push(element('li', ''));
      lines[lines.length - 1].append(kind ? element('span', kind, fragment) : fragment);
    });
  };
  let done = 0;
  for (const token of text.matchAll(TOKEN)) {
    emit(text.slice(done, token.index), '');
    emit(token[0], Object.keys(token.groups ?? {}).find((kind) => token.groups?.[kind]) ?? '');
    done = token.index + token[0].length;
  }
  emit(text.slice(done), '');
  return lines;
}

/** @type {string | undefined} */
let shownFile;

/**
 * Shows the file of the running step, with its line lit and the lines of queued callbacks marked.
 * @param {Entry[]} entries
 */
function showSource(entries) {
  const list = part('source');
  const file = entries.find((entry) => entry.state === 'running')?.task.file || data.file;
  if (file !== shownFile) {
    shownFile = file;
    part('source-name').textContent = data.sources[file].name;
    list.replaceChildren();
    for (const line of highlight(data.sources[file].text)) list.append(line);
  }
  for (const line of list.querySelectorAll('li[class]')) line.removeAttribute('class');
  for (const { task, lane, state } of entries.toReversed()) {
    const line = task.file === file && task.queue !== 'main' && task.api !== 'module' && list.children[task.line - 1];
    if (line) line.className = `${state} q-${lane}`;
  }
  reveal(list, list.querySelector('.running'));
}
