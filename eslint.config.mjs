import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const embedded = 'runner/internal/host/js/**';
const pages = '**/page/**';

export default defineConfig(
  // The programs under testdata and examples are looplint's input, and many are wrong on purpose.
  { ignores: ['**/testdata/', 'examples/', 'dist/', '.ci/cache/', 'editors/vscode/out/', '**/*.d.ts'] },
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['**/*.js', '**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  { ignores: [embedded, pages], languageOptions: { globals: globals.node } },
  { files: [embedded], languageOptions: { globals: { native: 'readonly' } } },
  { files: [pages], languageOptions: { sourceType: 'script', globals: globals.browser } },
  { files: ['**/*.{js,cjs,mjs}'], rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
);
