// Properties that V8 has and goja lacks. Reading one stops the run, where undefined would mislead it.

const loop = require('../loop');

/** @type {[object, string, string[]][]} */
const missing = [
  [RegExp, 'RegExp', ['$1', '$2', '$3', '$4', '$5', '$6', '$7', '$8', '$9', 'lastMatch', 'lastParen', 'leftContext', 'rightContext']],
  [ArrayBuffer.prototype, 'ArrayBuffer.prototype', ['resize', 'maxByteLength']],
];

for (const [target, owner, names] of missing) {
  for (const name of names) Object.defineProperty(target, name, { get: () => loop.unsupported(`${owner}.${name}`), configurable: true });
}

// No buffer can be resized here. Packages take this getter as they load.
Object.defineProperty(ArrayBuffer.prototype, 'resizable', { get: () => false, configurable: true });
