import { expect, it } from 'vitest';
import { referenceFiles } from '../../tools/reference';

it.each(Object.entries(referenceFiles()))(
  'docs/reference/%s is up to date; `npm run docs` rewrites it',
  async (name, text) => {
    await expect(text).toMatchFileSnapshot(`../../docs/reference/${name}`);
  },
);
