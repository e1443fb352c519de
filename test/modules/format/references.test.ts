import { expect, it } from 'vitest';
import { referenceTo, resolveReference } from '../../../modules/format/references';

it.each([
  ['//nas/art/fx/a.vfx', 'dot.png', '//nas/art/fx/dot.png'],
  ['//nas/art/fx/a.vfx', '../textures/dot.png', '//nas/art/textures/dot.png'],
  ['//nas/art/a.vfx', 'textures/dot.png', '//nas/art/textures/dot.png'],
  ['//wsl.localhost/Ubuntu/home/me/a.vfx', '../dot.png', '//wsl.localhost/Ubuntu/home/dot.png'],
  ['//wsl$/Ubuntu/a.vfx', 'dot.png', '//wsl$/Ubuntu/dot.png'],
  ['//nas/art/a.vfx', '//nas/other/dot.png', '//nas/other/dot.png'],
  ['//nas/art/a.vfx', 'C:/dot.png', 'C:/dot.png'],
  ['C:/fx/a.vfx', '//nas/art/dot.png', '//nas/art/dot.png'],
  ['C:/a.vfx', 'art/dot.png', 'C:/art/dot.png'],
])('the effect %s names %s for %s, and back', (effect, reference, file) => {
  expect([resolveReference(effect, reference), referenceTo(effect, file)]).toEqual([file, reference]);
});

it('does not climb out of a share or a drive', () => {
  expect(resolveReference('//nas/art/a.vfx', '../../evil/share/dot.png')).toBe('//nas/art/evil/share/dot.png');
  expect(resolveReference('C:/a.vfx', '../../dot.png')).toBe('C:/dot.png');
});

it("takes a share's name in any letter case", () => {
  expect(referenceTo('//NAS/Art/a.vfx', '//nas/art/dot.png')).toBe('dot.png');
});
