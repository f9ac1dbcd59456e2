// How each kind of object is shown, apart from its own properties.

const { counted, numberText } = require('./text');

/** @typedef {import('./inspect').Printer} Printer */

/**
 * @typedef {object} Shape
 * @property {string} open
 * @property {string} close
 * @property {string} [head] What stands before the braces, and alone if there is nothing to put in them.
 * @property {string} [style] The style of a head that stands alone.
 * @property {() => string[]} [contents] The entries that precede the properties; absent if there are none.
 * @property {ArrayLike<unknown>} [list] Set where the entries may be arranged in columns.
 * @property {(keys: (string | symbol)[]) => (string | symbol)[]} [keys] Picks the properties to show.
 */

/**
 * @typedef {object} Identity
 * @property {string | null} name The constructor's name; null for an object without a prototype.
 * @property {string} tag Its Symbol.toStringTag, where that says something new.
 */

/** @typedef {(value: any, identity: Identity, printer: Printer) => Shape} Shaper */

/** @type {{ kindOf(value: unknown): string, promiseState(promise: unknown): [string, unknown] }} */
const { kindOf, promiseState } = native('values');

/** @type {(identity: Identity, kind: string, size?: number) => string} */
function title({ name, tag }, kind, size) {
  const count = size === undefined ? '' : `(${size})`;
  const shownTag = tag && tag !== (name ?? kind) ? ` [${tag}]` : '';
  return (name === null ? `[${kind}${count}: null prototype]` : name + count) + shownTag;
}

/** @type {(label: string, contents?: () => string[]) => Shape} */
const braced = (label, contents) => ({ open: label ? `${label} {` : '{', close: '}', contents });

/** @type {(head: string, style?: string) => Shape} */
const headed = (head, style) => ({ open: '{', close: '}', head, style });

/** @param {string | symbol} key */
const isIndex = (key) => typeof key === 'string' && /^(0|[1-9]\d*)$/.test(key);

/** @param {(string | symbol)[]} keys */
const withoutIndexes = (keys) => keys.slice(keys.findLastIndex(isIndex) + 1);

/**
 * The engine gives the result of a regular expression these two properties the other way round than V8 does.
 * @param {(string | symbol)[]} keys
 */
const inMatchOrder = (keys) =>
  keys[0] === 'input' && keys[1] === 'index' ? ['index', 'input', ...keys.slice(2)] : keys;

/** @type {(entries: string[], left: number) => string[]} */
const notingRest = (entries, left) => (left > 0 ? [...entries, `... ${counted(left, 'more item')}`] : entries);

/** @type {<T>(printer: Printer, items: ArrayLike<T>, show: (item: T) => string) => string[]} */
function firstItems({ options }, items, show) {
  const count = Math.min(items.length, Math.max(options.maxArrayLength, 0));
  return notingRest(
    Array.from({ length: count }, (_, i) => show(items[i])),
    items.length - count,
  );
}

/** @type {(array: unknown[], printer: Printer) => string[]} */
function arrayEntries(array, printer) {
  const entries = [];
  /** @type {number[] | undefined} */
  let present;
  let at = 0;
  while (at < array.length && entries.length < printer.options.maxArrayLength) {
    if (Object.hasOwn(array, at)) {
      entries.push(printer.member(array, at++));
      continue;
    }
    present ??= Object.keys(array).filter(isIndex).map(Number);
    const next = present.find((index) => index > at) ?? array.length;
    entries.push(printer.stylize(`<${counted(next - at, 'empty item')}>`, 'undefined'));
    at = next;
  }
  return notingRest(entries, array.length - at);
}

/** @type {(label: string, list: ArrayLike<unknown>, contents: () => string[]) => Shape} */
const bracketed = (label, list, contents) => ({
  open: label ? `${label} [` : '[',
  close: ']',
  list,
  contents: list.length > 0 ? contents : undefined,
  keys: withoutIndexes,
});

/** @type {Shaper} */
function functionShape(fn, { name, tag }) {
  const own = typeof fn.name === 'string' || typeof fn.name === 'number' ? String(fn.name) : '';
  if (/^class\b[^(]*[{(]/.test(Function.prototype.toString.call(fn))) {
    const parent = Object.getPrototypeOf(fn)?.name;
    return headed(
      `[class ${(Object.hasOwn(fn, 'name') && own) || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`,
      'special',
    );
  }
  const type = /^(Async)?(Generator)?Function$/.test(fn[Symbol.toStringTag]) ? fn[Symbol.toStringTag] : 'Function';
  const inside = `${type}${name === null ? ' (null prototype)' : ''}${own ? `: ${own}` : ' (anonymous)'}`;
  return headed(
    `[${inside}]${name && name !== type ? ` ${name}` : ''}${tag && tag !== type ? ` [${tag}]` : ''}`,
    'special',
  );
}

/** @type {(type: { name: string, prototype: { valueOf(): unknown } }) => Shaper} */
const boxShape =
  (type) =>
  (box, { name, tag }, printer) => {
    const subclass = name === type.name ? '' : ` (${name ?? 'null prototype'})`;
    const inner = printer.withOptions({ colors: false }).show(type.prototype.valueOf.call(box));
    const head = `[${type.name}${subclass}: ${inner}]${tag ? ` [${tag}]` : ''}`;
    return { ...headed(head, type.name.toLowerCase()), keys: type === String ? withoutIndexes : undefined };
  };

/** @type {(identity: Identity, kind: string, text: string) => Shape} */
const literalShape = (identity, kind, text) =>
  headed(title(identity, kind) === kind ? text : `${title(identity, kind)} ${text}`, kind.toLowerCase());

/**
 * The engine cannot show what is left in an iterator, so it is read out, and then served again from the copy.
 * @type {Shaper}
 */
function iteratorShape(iterator, { tag }, printer) {
  const items = Array.from(iterator);
  const replay = items.values();
  Object.defineProperty(iterator, 'next', { value: () => replay.next(), writable: true, configurable: true });
  const pairs = items.length > 0 && items.every((item) => Array.isArray(item) && item.length === 2);
  return braced(`[${pairs ? tag.replace('Iterator', 'Entries') : tag}]`, () =>
    firstItems(printer, items, (item) => printer.nested(item)),
  );
}

/** @type {Shaper} */
function viewShape(view, identity, printer) {
  if (view instanceof DataView) {
    const fields = /** @type {const} */ (['byteLength', 'byteOffset', 'buffer']);
    return braced(title(identity, 'DataView'), () =>
      fields.map((field) => `${printer.hiddenKey(field)}: ${printer.nested(view[field])}`),
    );
  }
  const show = (/** @type {any} */ item) =>
    printer.stylize(numberText(item, printer.options.numericSeparator), typeof item);
  return bracketed(title(identity, view[Symbol.toStringTag], view.length), view, () => firstItems(printer, view, show));
}

/** @type {Record<string, Shaper>} */
const shapers = {
  Array(array, identity, printer) {
    const label = identity.name === 'Array' && !identity.tag ? '' : title(identity, 'Array', array.length);
    return {
      ...bracketed(label, array, () => arrayEntries(array, printer)),
      keys: (keys) => inMatchOrder(withoutIndexes(keys)),
    };
  },
  Arguments: () => ({ open: '[Arguments] {', close: '}' }),
  Set(set, identity, printer) {
    const items = Array.from(Set.prototype.values.call(set));
    const contents = () => firstItems(printer, items, (item) => printer.nested(item));
    return braced(title(identity, 'Set', items.length), items.length > 0 ? contents : undefined);
  },
  Map(map, identity, printer) {
    const pairs = Array.from(Map.prototype.entries.call(map));
    const contents = () =>
      firstItems(printer, pairs, ([key, item]) => `${printer.nested(key)} => ${printer.nested(item)}`);
    return braced(title(identity, 'Map', pairs.length), pairs.length > 0 ? contents : undefined);
  },
  Promise: (promise, identity, printer) =>
    braced(title(identity, 'Promise'), () => {
      const [state, result] = promiseState(promise);
      if (state === 'pending') return [printer.stylize('<pending>', 'special')];
      return [`${state === 'rejected' ? `${printer.stylize('<rejected>', 'special')} ` : ''}${printer.nested(result)}`];
    }),
  ArrayBuffer: (memory, identity, printer) =>
    braced(title(identity, 'ArrayBuffer'), () => {
      const shown = new Uint8Array(memory, 0, Math.min(memory.byteLength, printer.options.maxArrayLength));
      const hex = Array.from(shown, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
      const rest =
        memory.byteLength > shown.length ? ` ... ${counted(memory.byteLength - shown.length, 'more byte')}` : '';
      return [
        `${printer.stylize('[Uint8Contents]', 'special')}: <${hex}${rest}>`,
        `${printer.hiddenKey('byteLength')}: ${printer.nested(memory.byteLength)}`,
      ];
    }),
  Date(date, identity) {
    const valid = !Number.isNaN(Date.prototype.getTime.call(date));
    return literalShape(identity, 'Date', valid ? Date.prototype.toISOString.call(date) : 'Invalid Date');
  },
  RegExp: (pattern, identity) => literalShape(identity, 'RegExp', RegExp.prototype.toString.call(pattern)),
  Error: (error, identity, printer) => require('./error-shape')(error, identity, printer),
  Number: boxShape(Number),
  String: boxShape(String),
  Boolean: boxShape(Boolean),
  BigInt: boxShape(BigInt),
  Symbol: boxShape(Symbol),
};

/** @type {Shaper} */
function shapeOf(value, identity, printer) {
  if (typeof value === 'function') return functionShape(value, identity, printer);
  const shaper = shapers[value instanceof Error ? 'Error' : kindOf(value)];
  if (shaper) return shaper(value, identity, printer);
  if (ArrayBuffer.isView(value)) return viewShape(value, identity, printer);
  if (identity.tag === 'Map Iterator' || identity.tag === 'Set Iterator') {
    return iteratorShape(value, identity, printer);
  }
  if (value instanceof WeakMap || value instanceof WeakSet) {
    return braced(title(identity, 'Object'), () => [printer.stylize('<items unknown>', 'special')]);
  }
  if (identity.name === null && identity.tag === 'Module') return braced('[Module: null prototype]');
  return braced(identity.name === 'Object' && !identity.tag ? '' : title(identity, 'Object'));
}

module.exports = { shapeOf, title };
