import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { layers } from './tools/lint/layers.js';

const privateName = '/^(_(?!default$)[a-z]|isSynchronized$)/';
const privateMember = {
  selector: `:matches(MemberExpression[property.name=${privateName}], MemberExpression[property.value=${privateName}], ObjectPattern > Property[key.name=${privateName}], MethodDefinition[key.name=${privateName}])`,
  message: 'Private members of Babylon.js belong in modules/babylon/internals.ts.',
};

export default defineConfig(
  { ignores: ['**/dist/', 'release/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } } },
  {
    files: ['{main,renderer,modules,shaders,tools,examples}/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // A plain import would put its file in a game's first download.
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['{modules,renderer,examples}/**/*.ts'],
    ignores: ['modules/babylon/{,late-,target-}internals.ts'],
    rules: { 'no-restricted-syntax': ['error', privateMember] },
  },
  {
    files: ['{shaders,modules,main,renderer,tools}/**/*.ts'],
    plugins: { kunai: { rules: { layers } } },
    rules: { 'kunai/layers': 'error' },
  },
);
