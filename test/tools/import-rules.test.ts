import { ESLint } from 'eslint';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { projectFolder } from '../support/environment';

const eslint = new ESLint({ cwd: projectFolder });

it.each([
  ['modules/stack/a.ts', "export * from 'node:fs'", false],
  ['modules/stack/a.ts', "export * from 'path'", false],
  ['modules/stack/a.ts', "export * from '../fields/fields'", true],
  ['modules/stack/a.ts', "export type { Effect } from '../format/effect'", false],
  ['modules/stack/a.ts', "export type A = import('../format/effect').Effect", false],
  ['modules/runtime/a.ts', "await import('../babylon/load-effect')", false],
  ['modules/runtime/a.ts', "export type { Scene } from '@babylonjs/core/scene'", false],
  ['modules/runtime/a.ts', "export * from '..'", false],
  ['modules/authoring/unity/import/a.ts', "export * from '../format/raw'", true],
  ['modules/babylon/a.ts', "export * from '@babylonjs/core/scene'", true],
  ['modules/babylon/a.ts', "export * from 'lit/decorators.js'", false],
  ['modules/index.ts', "export * from './authoring/write-bundle'", false],
  ['modules/elsewhere/a.ts', "export * from '../base/limits'", false],
  ['shaders/language/a.ts', "export * from '../../modules/base/limits'", false],
  ['renderer/a.ts', "export * from 'electron'", false],
  ['renderer/a.ts', "export type { Workspace } from '../main/workspace/workspace'", false],
  ['main/a.ts', "export * from '../tools/reference'", false],
])('in %s, %s is allowed: %s', async (filePath, code, allowed) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['kunai/layers']);
});

function cyclesIn(imports: Map<string, string[]>) {
  const cycles: string[][] = [];
  const seen = new Set<string>();
  const visit = (file: string, chain: string[]) => {
    if (chain.includes(file)) return cycles.push([...chain.slice(chain.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imports.get(file)!) visit(next, [...chain, file]);
  };
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

it('finds a cycle where there is one', () => {
  expect(cyclesIn(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] })))).toEqual([['b', 'c', 'b']]);
});

it('has no import cycle, with types and import() counted', () => {
  const files = ['shaders', 'modules', 'main', 'renderer', 'tools']
    .flatMap((folder) => readdirSync(join(projectFolder, folder), { recursive: true, withFileTypes: true }))
    .filter(({ name }) => name.endsWith('.ts'))
    .map(({ parentPath, name }) => relative(projectFolder, join(parentPath, name)));
  const importsOf = (file: string) =>
    ts
      .preProcessFile(readFileSync(join(projectFolder, file), 'utf8'))
      .importedFiles.map(({ fileName }) => join(dirname(file), fileName))
      .flatMap((path) => [path, `${path}.ts`, join(path, 'index.ts')].filter((each) => files.includes(each)));
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  expect([...imports.values()].flat().length).toBeGreaterThan(files.length);
  expect(cyclesIn(imports)).toEqual([]);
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
