#!/usr/bin/env node
// Builds a release: a static binary for each platform, and npm packages that carry them.
//
//   node npm/build.mjs [--out DIR] [PLATFORM...]
//
// PLATFORM is Node's name for it, such as linux-x64; the default is all six. The version is that
// of npm/looplint/package.json. Nothing is published.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const repository = path.dirname(import.meta.dirname);
const launcher = path.join(repository, 'npm', 'looplint');
/** @type {{version: string, license: string}} */
const manifest = JSON.parse(fs.readFileSync(path.join(launcher, 'package.json'), 'utf8'));

/** @typedef {{name: string, os: string, cpu: string, env: NodeJS.ProcessEnv}} Platform */

/** @type {Platform[]} */
const platforms = Object.entries({ linux: 'linux', darwin: 'darwin', win32: 'windows' }).flatMap(([os, GOOS]) =>
  Object.entries({ x64: 'amd64', arm64: 'arm64' }).map(([cpu, GOARCH]) => ({
    name: `${os}-${cpu}`,
    os,
    cpu,
    env: { ...process.env, GOOS, GOARCH, CGO_ENABLED: '0' },
  })),
);

/**
 * @param {Platform} platform
 * @param {string[]} args
 */
function go(platform, ...args) {
  return execFileSync('go', args, { cwd: repository, env: platform.env, encoding: 'utf8' });
}

/**
 * The licences of the code linked into a binary, which must travel with it.
 * @param {Platform} platform
 */
function notices(platform) {
  const format = '{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}';
  const modules = new Set(go(platform, 'list', '-deps', '-f', format, './cmd/looplint').split('\n').filter(Boolean));
  const texts = [...modules].sort().flatMap((line) => {
    const [name, directory] = line.split('\t');
    const files = fs.readdirSync(directory).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    return files.map((file) => `== ${name}: ${file}\n\n${fs.readFileSync(path.join(directory, file), 'utf8')}`);
  });
  return texts.join('\n');
}

/**
 * @param {string} directory
 * @param {object} contents of its package.json
 * @param {string} out
 */
function pack(directory, contents, out) {
  fs.writeFileSync(path.join(directory, 'package.json'), `${JSON.stringify(contents, null, 2)}\n`);
  fs.copyFileSync(path.join(repository, 'LICENSE'), path.join(directory, 'LICENSE'));
  execFileSync('npm', ['pack', '--silent', '--pack-destination', out], { cwd: directory, stdio: 'inherit' });
}

/**
 * @param {Platform} platform
 * @param {string} directory
 * @param {string} out
 */
function buildPlatform(platform, directory, out) {
  const extension = platform.os === 'win32' ? '.exe' : '';
  const binary = path.join(directory, 'bin', `looplint${extension}`);
  go(platform, 'build', '-trimpath', `-ldflags=-s -w -X main.version=${manifest.version}`, '-o', binary, './cmd/looplint');
  fs.chmodSync(binary, 0o755);
  fs.copyFileSync(binary, path.join(out, `looplint-${platform.name}${extension}`));
  fs.writeFileSync(path.join(directory, 'THIRD-PARTY-LICENSES'), notices(platform));
  const contents = {
    name: `@looplint/${platform.name}`,
    version: manifest.version,
    description: `The ${platform.name} binary of looplint`,
    license: manifest.license,
    os: [platform.os],
    cpu: [platform.cpu],
    preferUnplugged: true, // Yarn cannot run a binary from inside a zip file
  };
  pack(directory, contents, out);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { out: { type: 'string' } } });
const names = platforms.map((platform) => platform.name);
if (positionals.some((name) => !names.includes(name))) {
  console.error(`The platforms are ${names.join(', ')}.`);
  process.exit(2);
}

const out = path.resolve(values.out ?? path.join(repository, 'dist'));
const staging = fs.mkdtempSync(path.join(os.tmpdir(), 'looplint-release-'));
try {
  fs.mkdirSync(out, { recursive: true });
  for (const platform of platforms) {
    if (positionals.length > 0 && !positionals.includes(platform.name)) continue;
    buildPlatform(platform, path.join(staging, platform.name), out);
  }
  const optionalDependencies = Object.fromEntries(names.map((name) => [`@looplint/${name}`, manifest.version]));
  fs.cpSync(launcher, path.join(staging, 'looplint'), { recursive: true });
  pack(path.join(staging, 'looplint'), { ...manifest, optionalDependencies }, out);
} finally {
  fs.rmSync(staging, { recursive: true });
}
