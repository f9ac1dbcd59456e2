exports.pipeline = require('../../internal/stream/pipeline').pipelinePromise;
exports.finished = require('../../internal/stream/finished').finishedPromise;
