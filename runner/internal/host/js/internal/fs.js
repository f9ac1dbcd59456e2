// What a confirmation run may ask about the file system.

const { disk } = require('./fs/trips');

/**
 * What the run has written or removed, in order of path. The digest is 'removed' or 'directory' where there is no content.
 * @returns {[path: string, digest: string, size: number][]}
 */
exports.written = () => disk.changes().map(({ path, digest, size }) => [path, digest, size]);
