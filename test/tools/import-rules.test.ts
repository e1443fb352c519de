import { ESLint } from 'eslint';
import { expect, it } from 'vitest';
import { projectFolder } from '../support/environment';

const eslint = new ESLint({ cwd: projectFolder });

it.each([
  ['modules/stack/a.ts', "export * from 'node:fs'", false],
  ['modules/stack/a.ts', "export * from 'path'", false],
  ['modules/babylon/a.ts', "export * from 'lit/decorators.js'", false],
  ['modules/babylon/a.ts', "export * from '../../renderer/shell/host'", false],
  ['modules/simulation/cpu/a.ts', "export * from '@babylonjs/core/scene'", false],
  ['modules/simulation/gpu/a.ts', "export * from '@babylonjs/core/scene'", true],
  ['renderer/a.ts', "export * from 'electron'", false],
  ['renderer/a.ts', "export { FileAccess } from '../main/files/file-access'", false],
  ['renderer/a.ts', "export type { Host } from '../main/host-api'", true],
])('in %s, %s is allowed: %s', async (filePath, code, allowed) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['@typescript-eslint/no-restricted-imports']);
});

it.each([
  ['modules/babylon/a.ts', 'export const a = window._device', false],
  ['modules/babylon/a.ts', "export const a = window['_isDirty']", false],
  ['renderer/a.ts', 'export const { _postProcesses: a } = window', false],
  ['renderer/a.ts', 'export class A { _render(): void {} }', false],
  ['modules/babylon/internals.ts', 'export const a = window._device', true],
])('in %s, the private member of %s is allowed: %s', async (filePath, code, allowed) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['no-restricted-syntax']);
});
