import node from 'eslint-plugin-n';
import promise from 'eslint-plugin-promise';
import typescript from 'typescript-eslint';

export default [
  { files: ['**/*.ts'], languageOptions: { parser: typescript.parser } },
  {
    linterOptions: { noInlineConfig: true },
    plugins: { n: node, promise },
    rules: {
      'no-async-promise-executor': 'warn',
      'no-await-in-loop': 'warn',
      'no-promise-executor-return': 'warn',
      'require-atomic-updates': 'warn',
      'n/no-process-exit': 'warn',
      'n/no-sync': 'warn',
      'promise/catch-or-return': 'warn',
      'promise/no-callback-in-promise': 'warn',
      'promise/no-multiple-resolved': 'warn',
      'promise/no-nesting': 'warn',
    },
  },
];
