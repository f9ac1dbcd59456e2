#!/usr/bin/env node
'use strict';

// Starts the looplint binary that npm installed for this platform.
const { spawn } = require('node:child_process');
const { constants } = require('node:os');

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`looplint: ${message}`);
  process.exit(2);
}

/** @returns {string} */
function findBinary() {
  const name = `@looplint/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/bin/looplint${process.platform === 'win32' ? '.exe' : ''}`);
  } catch {
    fail(
      `the package ${name} is not installed. Install again without --omit=optional, and do not copy ` +
        'node_modules between platforms; or set LOOPLINT_BINARY to a binary that you built.',
    );
  }
}

const binary = process.env.LOOPLINT_BINARY || findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => child.kill(signal));
}
child.on('error', (error) => fail(`cannot run ${binary}: ${error.message}`));
child.on('exit', (code, signal) => {
  process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 2);
});
