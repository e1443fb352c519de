import { expect, it } from 'vitest';
import { builtinModel } from '../../modules/geometry/builtin-models';
import { offeredModels } from '../../renderer/inspector/offered-models';

it('offers exactly the built-in models', () => {
  const names = offeredModels.map((reference) => reference.replace('builtin:', ''));
  expect(() => builtinModel('builtin:')).toThrow(new RegExp(`ones are ${names.join(', ')}$`));
});
