/** @type {Record<string, number>} The numbers that Web IDL keeps for old code. */
const codes = {
  IndexSizeError: 1,
  HierarchyRequestError: 3,
  WrongDocumentError: 4,
  InvalidCharacterError: 5,
  NoModificationAllowedError: 7,
  NotFoundError: 8,
  NotSupportedError: 9,
  InUseAttributeError: 10,
  InvalidStateError: 11,
  SyntaxError: 12,
  InvalidModificationError: 13,
  NamespaceError: 14,
  InvalidAccessError: 15,
  TypeMismatchError: 17,
  SecurityError: 18,
  NetworkError: 19,
  AbortError: 20,
  URLMismatchError: 21,
  QuotaExceededError: 22,
  TimeoutError: 23,
  InvalidNodeTypeError: 24,
  DataCloneError: 25,
};

class DOMException extends Error {
  #name = 'Error';
  #message = '';

  /** @param {string | { name?: string, cause?: unknown }} [options] The name, or the name and a cause. */
  constructor(message = '', options = {}) {
    super(undefined, typeof options === 'object' ? options : undefined);
    this.#name = `${typeof options === 'object' ? (options?.name ?? 'Error') : options}`;
    this.#message = `${message}`;
  }

  get name() {
    return this.#name;
  }

  get message() {
    return this.#message;
  }

  get code() {
    return Object.hasOwn(codes, this.#name) ? codes[this.#name] : 0;
  }
}

Object.defineProperty(DOMException.prototype, Symbol.toStringTag, { value: 'DOMException', configurable: true });

/** The constants for the codes, from 1 up. */
const constants = `INDEX_SIZE DOMSTRING_SIZE HIERARCHY_REQUEST WRONG_DOCUMENT INVALID_CHARACTER NO_DATA_ALLOWED
  NO_MODIFICATION_ALLOWED NOT_FOUND NOT_SUPPORTED INUSE_ATTRIBUTE INVALID_STATE SYNTAX INVALID_MODIFICATION NAMESPACE
  INVALID_ACCESS VALIDATION TYPE_MISMATCH SECURITY NETWORK ABORT URL_MISMATCH QUOTA_EXCEEDED TIMEOUT INVALID_NODE_TYPE
  DATA_CLONE`.split(/\s+/);
for (const owner of [DOMException, DOMException.prototype]) {
  constants.forEach((name, index) => Object.defineProperty(owner, `${name}_ERR`, { value: index + 1, enumerable: true }));
}

module.exports = DOMException;
