import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';

await Promise.all([writeFile('state.txt', 'one'), writeFile('state.txt', 'two')]);
console.log(readFileSync('state.txt', 'utf8'));
