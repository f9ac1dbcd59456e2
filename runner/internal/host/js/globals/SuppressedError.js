class SuppressedError extends Error {
  /**
   * @param {unknown} error
   * @param {unknown} suppressed
   * @param {string} [message]
   */
  constructor(error, suppressed, message) {
    super(message);
    Object.defineProperties(this, {
      error: { value: error, writable: true, configurable: true },
      suppressed: { value: suppressed, writable: true, configurable: true },
    });
  }
}

Object.defineProperty(SuppressedError.prototype, 'name', { value: 'SuppressedError', writable: true, configurable: true });

module.exports = SuppressedError;
