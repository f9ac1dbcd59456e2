module.exports = function collect(stream) {
  const result = { text: '' };
  stream.on('data', (chunk) => (result.text += chunk));
  return result;
};
