import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Each layer imports only the layers before it. */
const LAYERS = ['api', 'model', 'components', 'widgets', 'commands'];

function layerRule(layer, index) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...LAYERS.slice(index + 1), 'index'].join('|')})(/|$)`,
      message: `The import order is ${LAYERS.join(' -> ')} -> index.`,
    },
  ];
  if (index < LAYERS.indexOf('components')) {
    patterns.push({ regex: '^(react|@jupyterlab/ui-components)', message: 'React starts at components/.' });
  }
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['*', '!src', '!ui-tests', 'src/api/generated.ts', 'ui-tests/test-results'] },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [js.configs.recommended, ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: 'tsconfig.test.json' } },
    rules: { eqeqeq: 'error' },
  },
  {
    files: ['src/components/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      // Hooks return plain functions, which Floating UI's types declare as methods.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  LAYERS.map(layerRule),
);
