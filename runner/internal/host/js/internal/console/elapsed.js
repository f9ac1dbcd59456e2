/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, '0');

/** @param {number} ms */
function duration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const minutes = Math.floor(ms / 60_000);
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * A span as console.time prints it, labelled so that nobody takes it for a measurement.
 * @param {number} ms
 */
module.exports = (ms) => `${duration(ms)} (virtual time)`;
