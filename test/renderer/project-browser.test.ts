import { describe, expect, it, vi } from 'vitest';
import { type Filter, nameAfterKey, rowsOf, typedName } from '../../renderer/project/browser-rows';
import { Thumbnails } from '../../renderer/project/thumbnails/thumbnails';

const contents = {
  version: '',
  files: ['a.png', 'b10.vfx', 'b2.vfx', 'hits/Fire Hit.vfx', 'hits/ice/hit.vfx'].map((name) => ({ name, stamp: '' })),
  folders: ['empty', 'hits', 'hits/ice'],
  unread: [],
};
const rows = (filter: Partial<Filter> = {}) => rowsOf(contents, { search: '', folded: new Set(), ...filter }, 2);
const names = (filter?: Partial<Filter>) => rows(filter).map(({ names }) => names.join());

describe('the rows', () => {
  it('have effects first, in the order of their numbers, and fold a whole branch', () => {
    expect(names({ folded: new Set(['hits']) })).toEqual(['', 'b2.vfx,b10.vfx', 'a.png', 'empty', 'hits']);
    expect(rows().flatMap(({ heading }) => heading?.count ?? [])).toEqual([5, 0, 2, 1]);
  });

  it('keep what has every word in its path, in folded folders too', () => {
    expect(names({ search: ' HIT\tice ', folded: new Set(['hits']) })).toEqual([
      '',
      'hits',
      'hits/ice',
      'hits/ice/hit.vfx',
    ]);
    expect([names({ kind: 'image' }), names({ search: '.*' })]).toEqual([['', 'a.png'], []]);
  });

  it.each([
    [undefined, 'ArrowDown', ''],
    ['b10.vfx', 'ArrowDown', 'a.png'],
    ['b10.vfx', 'ArrowRight', 'a.png'],
    ['b2.vfx', 'ArrowUp', ''],
    ['', 'End', 'hits/ice/hit.vfx'],
    ['', 'PageDown', 'empty'],
    ['', 'Enter', undefined],
  ])('lead from %s by %s to %s', (from, key, to) => expect(nameAfterKey(rows(), from, key, 3)).toBe(to));
});

it.each([
  [' glow ', 'art/glow.png'],
  ['glow.v2', 'art/glow.v2.png'],
  ['glow.PNG', 'art/glow.PNG'],
  ['soft\\glow', 'art/soft/glow.png'],
  ['../shared/', 'shared/dot.png'],
  ['/top', 'top.png'],
])('takes “%s” over art/dot.png as %s', (typed, name) => expect(typedName('art/dot.png', typed, false)).toBe(name));

it('draws only the thumbnails that are in view and not in the profile, and again when a file changes', async () => {
  const keys = { kept: 'kept', first: 'same', twin: 'same', passed: 'passed' };
  const host = {
    thumbnail: async (path: string) => ({ key: keys[path], picture: path === 'kept' ? 'old' : undefined }),
    keepThumbnail: vi.fn(async () => {}),
  };
  const draw = vi.fn(async (path: string) => `${keys[path]}-drawn`);
  const thumbnails = new Thumbnails(host as any, { draw });
  const shown = () => ['kept', 'first', 'twin', 'passed'].map((path) => thumbnails.of(path)?.url?.split(',')[1]);
  thumbnails.want(['passed']);
  thumbnails.want(['kept', 'first', 'twin']);
  await expect.poll(shown).toEqual(['old', 'same-drawn', 'same-drawn', undefined]);
  keys.twin = 'edited';
  thumbnails.checkAgain();
  await expect.poll(shown).toEqual(['old', 'same-drawn', 'edited-drawn', undefined]);
  expect(draw.mock.calls.flat()).toEqual(['first', 'twin']);
  expect(host.keepThumbnail).toHaveBeenLastCalledWith({ key: 'edited', picture: 'edited-drawn' });
});
