/** Walks the stack, so that a module which lacks a part fails by name. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { exportPrefab } from '../../../modules/authoring/unity/export/export-prefab';
import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import { formatNotes } from '../../../modules/base/report';
import { lifetimeOf } from '../../../modules/compiler/forecast/lifetime';
import { defaultsOf } from '../../../modules/fields/fields';
import { AssetLibrary } from '../../../modules/simulation/asset-library';
import { stackEntries } from '../../../modules/stack/stack';
import { projectFolder } from '../../support/environment';
import { burstOf, effectOf, Player } from '../../support/simulation';

const noFiles = () => Promise.reject(new Error('absent'));

it('lists every module that has a file', () => {
  const folder = join(projectFolder, 'modules/stack');
  const defined = readdirSync(folder)
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => /export const (\w+) = defineModule/.exec(readFileSync(join(folder, file), 'utf8'))?.[1] ?? []);
  expect(stackEntries.map(([name]) => name).sort()).toEqual(defined.sort());
});

describe.each(stackEntries)('the module %s', (name, module) => {
  const plain = { main: { startLifetime: 1, startSpeed: 1 }, emission: burstOf(50) };
  const effect = effectOf({ [name]: {}, ...plain });

  it('has a title, and help for itself and each field', () => {
    const silent = Object.entries({ module, ...module.fields }).filter(([, { help }]) => !help);
    expect([module.title.length > 0, silent.map(([part]) => part)]).toEqual([true, []]);
  });

  it('declares its reach', () => expect(module.reach).toBeTypeOf('function'));

  it('keeps its particles within the reach and the lifetime that it declares', async () => {
    const player = new Player(effect, { assets: new AssetLibrary(noFiles, babylonModels) });
    player.play();
    const particles = [...(await player.run(1).particles()), ...(await player.run(58).particles())];
    const furthest = Math.max(...particles.map(({ position, size }) => Math.hypot(...position) + size[0] / 2));
    expect(particles.length).toBeGreaterThan(0);
    expect(furthest).toBeLessThanOrEqual(player.radius);
    const longest = Math.max(...particles.map(({ lifetime }) => lifetime));
    expect(longest).toBeLessThanOrEqual(lifetimeOf(effect.systems[0]).seconds + 1e-5);
    player.dispose();
  });

  it('says where Unity keeps it, and is named in the report of an export if nowhere', async () => {
    expect(module.unity).toBeDefined();
    const { notes } = await exportPrefab(effect, '/game/fx.prefab', noFiles);
    expect(formatNotes(notes).includes(`${module.title}, which Unity does not have`)).toBe(module.unity === 'none');
  });

  it('has a gizmo for whatever it places in the scene', () => {
    const lists = Object.entries(module.fields).flatMap(([field, list]) =>
      list.kind === 'list' && 'position' in list.item ? [[field, [defaultsOf(list.item)]]] : [],
    );
    const settings = { ...defaultsOf(module.fields), ...Object.fromEntries(lists) };
    expect(module.gizmos?.(settings).length ?? 0).toBeGreaterThanOrEqual(lists.length + Number('position' in settings));
  });
});
