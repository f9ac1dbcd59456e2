// Intl is not modelled. Packages make some of its objects as they load and may never use them, so making one
// for English does not stop the run. Using it does.

const hooks = require('../internal/hooks');
const loop = require('../internal/loop');
const unmodelled = require('../internal/unmodelled');

const METHODS = {
  Collator: ['compare'],
  ListFormat: ['format', 'formatToParts'],
  PluralRules: ['select', 'selectRange'],
  RelativeTimeFormat: ['format', 'formatToParts'],
  Segmenter: ['segment'],
};

const OTHERS = ['DateTimeFormat', 'DisplayNames', 'DurationFormat', 'Locale', 'NumberFormat', 'getCanonicalLocales', 'supportedValuesOf'];

/** @type {(name: string, methods: string[]) => Function} */
function service(name, methods) {
  /** @param {unknown} [locale] */
  function Service(locale = 'en') {
    if (!native('newTarget')(new.target) || !/^en(-[A-Z]{2})?$/.test(String(locale))) loop.unsupported(name);
  }
  unmodelled(Service.prototype, name, [...methods, 'resolvedOptions']);
  unmodelled(Service, name, ['supportedLocalesOf']);
  return Service;
}

/** @returns {object} */
function namespace() {
  const services = Object.entries(METHODS).map(([name, methods]) => [name, service(`Intl.${name}`, methods)]);
  const others = OTHERS.map((name) => [name, require('../internal/modules/unmodelled')(`Intl.${name}`)]);
  return Object.fromEntries([...services, ...others, [Symbol.toStringTag, 'Intl']]);
}

module.exports = hooks.unmodelled?.('Intl') ?? namespace();
