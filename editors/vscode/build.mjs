// Bundles the extension into out/, with the licences of everything in the bundle.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const { metafile } = await build({
  entryPoints: ['src/extension.ts'],
  outfile: 'out/extension.js',
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notices = [`looplint\n\n${await readFile('../../LICENSE', 'utf8')}`];
for (const folder of new Set(packages)) {
  const licence = (await readdir(folder)).find((name) => /^licen[sc]e/i.test(name));
  if (!licence) throw new Error(`${folder} has no licence file`);
  notices.push(`${folder.replace(/^.*node_modules\//, '')}\n\n${await readFile(`${folder}/${licence}`, 'utf8')}`);
}
await writeFile('out/NOTICES.txt', notices.join('\n\n'));
