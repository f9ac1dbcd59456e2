const { version } = require('../internal/loop');

const navigator = {
  hardwareConcurrency: require('../node/os').availableParallelism(),
  language: 'en-US',
  languages: ['en-US'],
  platform: 'linux',
  userAgent: `Node.js/${version}`,
};

module.exports = version >= 22 ? navigator : undefined;
