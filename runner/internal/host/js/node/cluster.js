const { cluster } = require('../internal/cluster/base');

// A worker has joined before its script runs.
module.exports = cluster.isWorker ? cluster : require('../internal/cluster/primary');
