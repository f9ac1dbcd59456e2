// util.inspect: the walk over a value. Shapes say how each kind looks, and the layout breaks the lines.

const { version } = require('../loop');
const isNamespace = require('../modules/is-namespace');
const layOut = require('./layout');
const { shapeOf, title } = require('./shapes');
const { counted, escape, numberText, quote } = require('./text');

/** @type {{ kindOf(value: unknown): string, proxyParts(proxy: unknown): [object, object] }} */
const { kindOf, proxyParts } = native('values');

const custom = Symbol.for('nodejs.util.inspect.custom');

const defaultOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  /** @type {number | boolean} */
  compact: 3,
  /** @type {boolean | ((a: string, b: string) => number)} */
  sorted: false,
  /** @type {boolean | 'get' | 'set'} */
  getters: false,
  numericSeparator: false,
};

/** @typedef {typeof defaultOptions} Options */

/** @type {(value: any, showHidden: boolean) => import('./shapes').Identity} */
function identify(value, showHidden) {
  let name = Object.getPrototypeOf(value) === null ? null : 'Object <Complex prototype>';
  for (let holder = value; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const type = Object.getOwnPropertyDescriptor(holder, 'constructor')?.value;
    if (
      typeof type === 'function' &&
      type.name !== '' &&
      Object.prototype.isPrototypeOf.call(type.prototype ?? {}, value)
    ) {
      name = String(type.name);
      break;
    }
  }
  const tag = value[Symbol.toStringTag];
  const listed = tag && ownKeys(value, showHidden).includes(Symbol.toStringTag);
  const plainName = name === 'Iterator' && tag !== 'Iterator' ? 'Object' : name;
  return { name: plainName, tag: typeof tag === 'string' && tag !== name && !listed ? tag : '' };
}

/** @type {(value: object, showHidden: boolean) => (string | symbol)[]} */
function ownKeys(value, showHidden) {
  if (showHidden) return Reflect.ownKeys(value);
  return [
    ...Object.keys(value),
    ...Object.getOwnPropertySymbols(value).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key)),
  ];
}

class Printer {
  indent = 0;
  /** @type {object[]} The objects that are open, outermost first. */
  #path = [];
  /** @type {object[]} The objects that something inside them refers back to. */
  #cycles = [];
  #lastOpenedAt = 0;

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
    // Callers write null for "no limit".
    for (const limit of /** @type {const} */ (['depth', 'maxArrayLength', 'maxStringLength'])) {
      options[limit] ??= Infinity;
    }
  }

  /** @param {Partial<Options>} changes */
  withOptions(changes) {
    return new Printer({ ...this.options, ...changes });
  }

  /** @type {(text: string, style?: string) => string} */
  stylize = (text, style) => {
    if (!this.options.colors || !style) return text;
    const { paint, styles } = require('./colors');
    return paint(text, styles[style]);
  };

  /**
   * @param {any} value
   * @returns {string}
   */
  show(value) {
    if (typeof value === 'string') return this.#string(value);
    if (typeof value === 'number' || typeof value === 'bigint') {
      return this.stylize(numberText(value, this.options.numericSeparator), typeof value);
    }
    if (Object(value) !== value) return this.stylize(String(value), value === null ? 'null' : typeof value);

    let target = value;
    let proxies = 0;
    for (; kindOf(target) === 'Proxy' && !isNamespace(target); proxies++) {
      if (this.options.showProxy) return `Proxy ${this.show(proxyParts(target))}`;
      [target] = proxyParts(target);
      if (target === null) return this.stylize('<Revoked Proxy>', 'special');
    }
    const ownView = this.#ownView(value, target);
    if (ownView !== undefined) return ownView;
    const text = this.#path.includes(target) ? this.#backReference(target) : this.#object(target);
    return version >= 26 ? 'Proxy('.repeat(proxies) + text + ')'.repeat(proxies) : text;
  }

  /** @param {unknown} value */
  nested(value, by = 2) {
    this.indent += by;
    const text = this.show(value);
    this.indent -= by;
    return text;
  }

  /**
   * The value of a property. Getters are called only on request.
   * @type {(object: any, key: PropertyKey, by?: number) => string}
   */
  member(object, key, by) {
    const { get, set, value } = Object.getOwnPropertyDescriptor(object, key) ?? { value: object[key] };
    if (!get && !set) return this.nested(value, by);
    // The live bindings of a module are getters here, and values in Node.
    if (object[Symbol.toStringTag] === 'Module') return this.nested(object[key], by);
    const label = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
    if (!get || ![true, set ? 'set' : 'get'].includes(this.options.getters)) {
      return this.stylize(`[${label}]`, 'special');
    }
    try {
      const result = get.call(object);
      return typeof result === 'object' && result !== null
        ? `[${label}] ${this.nested(result)}`
        : `[${label}: ${this.nested(result)}]`;
    } catch (error) {
      return `[${label}: <Inspection threw (${/** @type {Error} */ (error).message})>]`;
    }
  }

  /** @param {string} name */
  hiddenKey(name) {
    return version >= 22 ? `[${name}]` : name;
  }

  /** @param {object} object */
  #backReference(object) {
    if (!this.#cycles.includes(object)) this.#cycles.push(object);
    return this.stylize(`[Circular *${this.#cycles.indexOf(object) + 1}]`, 'special');
  }

  /** @param {string} whole */
  #string(whole) {
    const { maxStringLength, breakLength, compact } = this.options;
    const text = whole.slice(0, maxStringLength);
    const rest = whole.length > text.length ? `... ${counted(whole.length - text.length, 'more character')}` : '';
    const isLong = compact !== true && text.length > 16 && text.length > breakLength - this.indent - 4;
    const lines = isLong ? (text.match(/[^\n]*\n|[^\n]+/g) ?? []) : [text];
    return lines.map((line) => this.stylize(quote(line), 'string')).join(` +\n${' '.repeat(this.indent + 2)}`) + rest;
  }

  /** @type {(value: any, target: any) => string | undefined} */
  #ownView(value, target) {
    const view = this.options.customInspect && target[custom];
    if (typeof view !== 'function' || view === inspect || target.constructor?.prototype === target) return undefined;
    const depth = this.options.depth - this.#path.length;
    const result = view.call(value, depth, { ...this.options, depth, stylize: this.stylize }, inspect);
    if (result === value) return undefined;
    return typeof result === 'string' ? result.replaceAll('\n', `\n${' '.repeat(this.indent)}`) : this.show(result);
  }

  /** @type {(object: object, key: string | symbol) => string} */
  #key(object, key) {
    const hidden = !Object.prototype.propertyIsEnumerable.call(object, key);
    if (typeof key === 'symbol') {
      const text = this.stylize(escape(String(key)), 'symbol');
      return hidden || version < 24 ? `[${text}]` : text;
    }
    if (hidden) return `[${escape(key)}]`;
    if (key === '__proto__') return "['__proto__']";
    return /^[A-Za-z_]\w*$/.test(key) ? key : this.stylize(quote(key), 'string');
  }

  /** @type {(object: object, key: string | symbol, inList: boolean) => string} */
  #property(object, key, inList) {
    const hugging = this.options.compact === true && !inList;
    const text = this.member(object, key, hugging ? 3 : 2);
    const gap = hugging && text.length > this.options.breakLength ? `\n${' '.repeat(this.indent + 3)}` : ' ';
    return `${this.#key(object, key)}:${gap}${text}`;
  }

  /** @param {object} object */
  #object(object) {
    const { showHidden, depth, sorted } = this.options;
    const identity = identify(object, showHidden);
    const shape = shapeOf(object, identity, this);
    const keys = shape.keys?.(ownKeys(object, showHidden)) ?? ownKeys(object, showHidden);
    if (keys.length === 0 && !shape.contents) {
      return shape.head ? this.stylize(shape.head, shape.style) : shape.open + shape.close;
    }
    const level = this.#path.length;
    if (level > depth) {
      const name = title(identity, Array.isArray(object) ? 'Array' : 'Object');
      return this.stylize(identity.name === null ? name : `[${name}]`, 'special');
    }

    this.#path.push(object);
    this.#lastOpenedAt = level;
    const contents = shape.contents?.() ?? [];
    const properties = keys.map((key) => this.#property(object, key, Boolean(shape.list)));
    this.#path.pop();

    const order = typeof sorted === 'function' ? sorted : undefined;
    const entries = contents.concat(sorted ? properties.sort(order) : properties);
    if (sorted && !shape.list) entries.sort(order);
    const reference = this.#cycles.indexOf(object) + 1;
    if (reference > 0) {
      shape.head = [this.stylize(`<ref *${reference}>`, 'special'), shape.head].filter(Boolean).join(' ');
    }
    return layOut(this, shape, entries, this.#lastOpenedAt - level);
  }
}

/**
 * @param {unknown} value
 * @param {any} [options] The options; or, in the old form, `showHidden`.
 * @param {[depth?: number, colors?: boolean]} old
 */
function inspect(value, options, ...old) {
  const [depth = defaultOptions.depth, colors = defaultOptions.colors] = old;
  return new Printer({
    ...defaultOptions,
    depth,
    colors,
    ...(typeof options === 'boolean' ? { showHidden: options } : options),
  }).show(value);
}

Object.defineProperties(inspect, {
  custom: { value: custom, enumerable: true },
  defaultOptions: {
    get: () => defaultOptions,
    set(changes) {
      Object.assign(defaultOptions, changes);
    },
  },
  colors: { get: () => require('./colors').colors, enumerable: true },
  styles: { get: () => require('./colors').styles, enumerable: true },
});

module.exports = { Printer, inspect, ownKeys };
