import { describe, expect, it } from 'vitest';
import { relatedSprites } from '../../../../modules/authoring/atlas/related-sprites';
import { effectFromJson } from '../../../../modules/format/read';

/** A sprite's name gives its facts: `a-64x32.jpg` has that size and no alpha. */
function factsOf(reference: string) {
  const [, width = 64, height = width] = /-(\d+)(?:x(\d+))?/.exec(reference) ?? [];
  return reference === 'lost.png' ? undefined : { width: +width, height: +height, hasAlpha: reference.endsWith('png') };
}

const showing = (texture: string, { material = {}, ...rest }: any = {}) => ({
  material: { texture, ...material },
  ...rest,
});

function groupsOf(...systems: object[]) {
  const named = systems.map((system, i) => ({ name: `S${i}`, ...system }));
  return relatedSprites(effectFromJson({ format: 'kunai-vfx', version: 1, systems: named }), factsOf);
}

describe('related sprites', () => {
  it('are those of systems that are drawn alike', () => {
    const additive = { material: { blend: 'additive' } };
    const groups = groupsOf(
      showing('a.png'),
      showing('b.png', additive),
      showing('c.png', { main: { startSpeed: 9 } }),
      showing('a.png'),
      showing('d.png', additive),
    );
    expect(groups.map(({ sprites, systems }) => [sprites, systems.map(({ system }) => system.name)])).toEqual([
      [
        ['a.png', 'c.png'],
        ['S0', 'S2', 'S3'],
      ],
      [
        ['b.png', 'd.png'],
        ['S1', 'S4'],
      ],
    ]);
  });

  it.each([
    ['the same sprite', showing('a.png')],
    ['a built-in sprite', showing('builtin:ring')],
    ['a lost sprite', showing('lost.png')],
    ['another size', showing('b-128.png')],
    ['no alpha channel', showing('b.jpg')],
    ['another tint', showing('b.png', { material: { tint: [1, 0, 0, 1] } })],
    ['another pivot', showing('b.png', { renderer: { pivot: [0, 1, 0] } })],
    ['a system that is off', showing('b.png', { active: false })],
  ])('do not include %s', (_, other) => {
    expect(groupsOf(showing('a.png'), other)).toEqual([]);
  });

  it.each([
    ['tiling', { material: { tiling: [2, 1] } }],
    ['scrolling', { material: { scroll: [0, 1] } }],
    ['a UV curve', { material: { uv: { rotation: { min: 0, max: 90 } } } }],
    ['flow', { material: { flow: { texture: 'flow.png' } } }],
    ['a flipbook', { textureSheetAnimation: { numTilesX: 2 } }],
    ['stretching', { renderer: { renderMode: 'stretch' } }],
    ['a mesh', { renderer: { renderMode: 'mesh' } }],
    ['tumbling', { rotationOverLifetime: { separateAxes: true } }],
  ])('leave out what an atlas would change: %s', (_, settings) => {
    expect(groupsOf(showing('a.png', settings), showing('b.png', settings))).toEqual([]);
  });

  it.each(['100', '64x32', '2048', '4096'])('leave out sprites of %s pixels', (size) => {
    expect(groupsOf(showing(`a-${size}.png`), showing(`b-${size}.png`))).toEqual([]);
  });

  it('fill one atlas of 2048 pixels and then the next', () => {
    const groups = groupsOf(...[...'abcdef'].map((name) => showing(`${name}-1024.png`)));
    expect(groups.map(({ sprites, systems }) => [sprites.length, systems.length])).toEqual([
      [4, 4],
      [2, 2],
    ]);
  });
});
