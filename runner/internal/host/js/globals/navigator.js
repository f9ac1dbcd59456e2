const { version } = require('../internal/loop');

const navigator = {
  hardwareConcurrency: require('../node/os').availableParallelism(),
  language: 'en-US',
  languages: ['en-US'],
  platform: 'linux',
  userAgent: `Node.js/${version}`,
};

if (version >= 24) require('../internal/unmodelled')(navigator, 'navigator', [], ['locks']);

module.exports = version >= 22 ? require('../internal/singleton')('Navigator', navigator) : undefined;
