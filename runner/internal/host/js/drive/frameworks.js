// Finds the request handlers in a call to a package whose method and parameter names do not give them away.

const { isStub, isProgramFunction, packageOf } = require('./stub');

/** @typedef {(method: string, args: any[]) => unknown[]} Picker */

/** @type {(value: unknown) => any[]} */
const valuesOf = (value) => (Object(value) === value && !isStub(value) ? Object.values(/** @type {object} */ (value)) : []);

/** @type {(keys: string[]) => Picker} */
const optionsNamed = (keys) => (_, args) => args.flatMap((options) => keys.map((key) => !isStub(options) && options?.[key]));

/** @type {(methods: RegExp) => Picker} */
const lastArgumentOf = (methods) => (method, args) => (methods.test(method) ? args.slice(-1) : []);

/** @type {Picker} */
function resolvers(method, args) {
  const maps = method === 'mergeResolvers' ? args : optionsNamed(['resolvers'])(method, args);
  const fields = maps.flat().flatMap(valuesOf).flatMap(valuesOf);
  return [...fields, ...optionsNamed(['resolve'])(method, fields), ...optionsNamed(['context'])(method, args)];
}

/** @type {Picker} */
function fieldResolvers(method, args) {
  if (method !== 'GraphQLObjectType') return [];
  const [fields] = optionsNamed(['fields'])(method, args);
  return optionsNamed(['resolve'])(method, valuesOf(fields));
}

/** @type {[RegExp, Picker][]} By the package's name. */
const FRAMEWORKS = [
  [/^h3$/, lastArgumentOf(/^(defineE|e)ventHandler$/)],
  [/^@trpc\/server$/, lastArgumentOf(/^(query|mutation|subscription|middleware)$/)],
  [/^(@apollo\/(server|subgraph)|apollo-server|graphql-yoga|@graphql-tools\/(schema|merge))/, resolvers],
  [/^graphql$/, fieldResolvers],
  [/^(@grpc\/grpc-js|grpc)$/, (method, args) => (method === 'addService' ? valuesOf(args[1]) : [])],
  [/^passport(-|$)/, lastArgumentOf(/(Strategy|erializeUser|^default)$|^passport-/)],
  [/^multer$/, optionsNamed(['fileFilter', 'destination', 'filename'])],
];

/** @type {Map<string, Picker | undefined>} Every call to a stub asks, so each package is matched once. */
const pickers = new Map();

/** @type {(method: string, args: unknown[], admit: import('./stub').Admit) => Function[]} */
function frameworkHandlers(method, args, admit) {
  const specifier = packageOf(admit);
  if (!pickers.has(specifier)) pickers.set(specifier, FRAMEWORKS.find(([name]) => name.test(specifier))?.[1]);
  const pick = pickers.get(specifier);
  return pick ? pick(method, args).filter(isProgramFunction) : [];
}

module.exports = { frameworkHandlers };
