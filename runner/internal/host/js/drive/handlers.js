// Tells the handlers that a program gives to a stub from its completion callbacks, and opens a channel to each.

const loop = require('../internal/loop');
const { exchange, clientSocket, anyFields } = require('./exchange');
const { fails, failure } = require('./failures');
const { frameworkHandlers } = require('./frameworks');
const { addChannel, addLastStep } = require('./inputs');
const { mayFurnish } = require('./lacks');
const { assume } = require('./log');
const plan = require('./plan');
const { parameterNames, sample, fields, resultsFor } = require('./samples');
const { isStub, isProgramFunction } = require('./stub');

/** @typedef {import('./stub').Admit} Admit */
/** @typedef {import('./inputs').Channel} Channel */

const REQUEST = /^_?(req|request|ctx|context)$/;
const SUBSCRIBES = [
  'on', 'once', 'addListener', 'addEventListener', 'prependListener', 'prependOnceListener',
  'subscribe', 'consume', 'process', 'schedule', 'watch', 'watchFile',
];
const ROUTES = ['use', 'route', 'addHook', 'ext'];
const VERBS = ['get', 'post', 'put', 'patch', 'delete'];
const CONNECTS = ['connection', 'connect'];
const HANDLER_KEYS = [
  'handler', 'eachMessage',
  'onRequest', 'preParsing', 'preValidation', 'preHandler', 'preSerialization', 'onSend', 'onResponse',
];
const MESSAGES = 3; // on one connection
const ENDINGS = ['end', 'close', 'abort'];
const NO_MESSAGES = ['error', 'disconnect', ...ENDINGS];

/**
 * Delivers an input in a macrotask of its own. An error is an answer: frameworks catch them.
 * @type {(call: () => unknown, answered: (answer: unknown) => void, isAnswer?: (result: unknown) => boolean) => void}
 */
function deliver(call, answered, isAnswer = () => true) {
  loop.io({ api: 'input', lane: deliver }, () => {
    new Promise((resolve) => resolve(call())).then((result) => isAnswer(result) && answered(result), answered);
  });
}

/** @type {(handler: Function, admit: Admit) => Channel['send']} */
const sendRequest = (handler, admit) => (word, answered) => {
  const { request, response, hangUp } = exchange(word, admit, answered);
  const next = async () => void response.end('passed on');
  const isKoa = /^_?c(tx|ontext)$/.test(parameterNames(handler)[0]);
  const { body } = request;
  deliver(
    () => (isKoa ? handler(request, next) : handler(request, response, next)),
    response.end,
    (result) => (result !== undefined && result !== response) || request.body !== body,
  );
  return hangUp;
};

/** @type {(handler: Function, admit: Admit) => Channel['send']} A client that speaks as soon as it has connected. */
const sendConnection = (handler, admit) => (word, answered) => {
  const socket = clientSocket(admit);
  const speak = () => {
    socket.emit('message', JSON.stringify(fields(word)));
    for (const name of socket.eventNames()) {
      if (name !== 'message' && !NO_MESSAGES.includes(name)) socket.emit(name, anyFields(word, admit), () => {});
    }
  };
  deliver(
    () => handler(socket, exchange(word, admit, answered).request),
    answered,
    () => false,
  );
  for (let message = 0; message < MESSAGES; message++) deliver(speak, answered, () => false);
  return () => ['close', 'disconnect'].forEach((name) => socket.emit(name));
};

/** @type {(handler: Function, admit: Admit) => Channel['send']} */
const sendMessage = (handler, admit) => (word, answered) =>
  deliver(() => handler(...parameterNames(handler).map((name) => sample(name, word, admit))), answered);

/** @type {(method: string, first: unknown, handler: Function) => [string, typeof sendMessage] | undefined} */
function kindOf(method, first, handler) {
  const event = typeof first === 'string' ? first : '';
  if (SUBSCRIBES.includes(method) && CONNECTS.includes(event))
    return ['a connection that sends a few messages', sendConnection];
  const isOnRoute = VERBS.includes(method) && first === handler;
  if (event.startsWith('/') || isOnRoute || ROUTES.includes(method) || REQUEST.test(parameterNames(handler)[0]))
    return ['a request', sendRequest];
  return SUBSCRIBES.includes(method) ? ['a message', sendMessage] : undefined;
}

/** @type {(value: any) => Function[]} The handlers in one argument, which may be a route's options or a list. */
function handlersIn(value) {
  if (isProgramFunction(value)) return [value];
  if (isStub(value) || Object(value) !== value) return [];
  return Array.isArray(value)
    ? value.flatMap(handlersIn)
    : HANDLER_KEYS.flatMap((key) => [value[key], value.options?.[key]].flat()).filter(isProgramFunction);
}

/** @type {(handler: Function, kind: [string, typeof sendMessage], admit: Admit) => void} */
const openChannel = (handler, [name, sender], admit) =>
  addChannel({ name, send: sender(handler, admit), isLikely: String(handler).includes('__looplint') });

/** @param {Function} listener */
const reportErrorTo = (listener) =>
  addLastStep(() => fails("a stub that has an 'error' listener") && deliver(() => listener(failure()), () => {}));

/** @type {(listener: Function, event: string, admit: Admit) => void} It comes after every input, and an exit code is 0. */
function reportEndTo(listener, event, admit) {
  if (!mayFurnish('ending')) return;
  addLastStep(() => {
    assume('ending', `'${event}'`);
    const names = parameterNames(listener);
    const args = resultsFor(listener, admit).map((result, at) => (/code|status/i.test(names[at]) ? 0 : result));
    deliver(() => listener(...args), () => {});
  });
}

/** @type {(method: string, args: unknown[], admit: Admit) => boolean} Reports whether the call registered a handler. */
function register(method, args, admit) {
  if (SUBSCRIBES.includes(method) && NO_MESSAGES.some((name) => name === args[0])) {
    const [event, listener] = args;
    if (plan.Failure && event === 'error' && isProgramFunction(listener)) reportErrorTo(listener);
    if (ENDINGS.includes(String(event)) && isProgramFunction(listener)) reportEndTo(listener, String(event), admit);
    return true;
  }
  const known = frameworkHandlers(method, args, admit);
  for (const handler of known) openChannel(handler, ['a request', sendMessage], admit);
  if (known.length > 0) return true;
  let found = false;
  for (const handler of args.flatMap(handlersIn)) {
    const kind = kindOf(method, args[0], handler) ?? (args.includes(handler) ? undefined : kindOf('on', '', handler));
    if (!kind) continue;
    found = true;
    openChannel(handler, kind, admit);
  }
  return found;
}

/** @param {any} process */
function openChannelToChild(process) {
  const admit = () => assume('parent');
  process.send ??= () => true;
  addChannel({
    name: 'a message from the parent',
    send(word, answered) {
      admit();
      deliver(() => process.emit('message', anyFields(word, admit)), answered);
    },
  });
}

module.exports = { register, deliver, openChannelToChild };
