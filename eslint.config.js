import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';

const node = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This code runs without Node.' };
const electron = { regex: '^electron(/|$)', message: 'Only main/ knows Electron.' };
const lit = { regex: '^(lit|@lit|@awesome\\.me)(/|$)', message: 'Only renderer/ knows Lit.' };
const babylon = {
  regex: '^@babylonjs/',
  message: 'In modules/, only babylon/, assets/, simulation/gpu/ and index.ts know Babylon.js.',
};
const mainFolder = { regex: '^(\\.\\./)+main/', message: 'Imports point from main/ and renderer/ to modules/.' };
const rendererFolder = { ...mainFolder, regex: '^(\\.\\./)+renderer/' };
const outsideLibrary = [node, electron, lit, mainFolder, rendererFolder];

const forbidImports = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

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
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['{modules,renderer,examples}/**/*.ts'],
    ignores: ['modules/babylon/internals.ts'],
    rules: { 'no-restricted-syntax': ['error', privateMember] },
  },
  forbidImports(['modules/**'], [...outsideLibrary, babylon]),
  forbidImports(['modules/{babylon,assets,simulation/gpu}/**', 'modules/index.ts'], outsideLibrary),
  forbidImports(['renderer/**'], [node, electron, { ...mainFolder, allowTypeImports: true }]),
  forbidImports(['main/**'], [lit, { ...rendererFolder, allowTypeImports: true }]),
);
