import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { imagesBeside } from '../../../main/workspace/files/images-beside';
import { folderWith, whitePng } from '../../support/effect-files';

it("lists the images of an effect's folder and of its import, and nothing else", async () => {
  const names = ['fx/b.PNG', 'fx/notes.txt', 'fx/._b.png', 'fx/spark-files/a.tga', 'fx/photos/c.png', 'above.png'];
  const at = folderWith(Object.fromEntries(names.map((name) => [name, whitePng])));
  expect((await imagesBeside(at('fx/spark.vfx'))).map((path) => basename(path))).toEqual(['b.PNG', 'a.tga']);
});
