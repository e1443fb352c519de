import { expect, it } from 'vitest';
import { panelWidths } from '../../renderer/shell/panel-widths';

it("keeps the user's widths where they fit", () => {
  expect(panelWidths({ systems: 300, inspector: 500 }, 1280)).toMatchObject({
    systems: { value: 300 },
    inspector: { value: 500 },
  });
});

it.each([1000, 1280, 1920])('leaves room for the view in a window of %i px, whatever was remembered', (window) => {
  const { systems, inspector } = panelWidths({ systems: 3000, inspector: 3000 }, window);
  expect(window - systems.value - inspector.value).toBe(460);
});
