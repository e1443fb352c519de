import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DrawQueue } from '../../../modules/runtime/draws/draw-queue';

const rank = fc.record({ order: fc.integer({ min: -1, max: 1 }), distance: fc.integer({ min: 0, max: 20 }) });

it('sorts by order, then from far to near, then by serial, whatever the frame before held', () => {
  const frames = fc.array(fc.array(fc.option(rank, { nil: undefined }), { maxLength: 150, size: 'max' }));
  fc.assert(
    fc.property(frames, (frames) => {
      const queue = new DrawQueue<any>();
      const kept: object[] = [];
      for (const ranks of frames) {
        const items = ranks.flatMap((rank, serial) =>
          rank ? Object.assign((kept[serial] ??= {}), rank, { serial }) : [],
        );
        for (const item of items) queue.add(item, item.serial);
        queue.sort();
        const sorted = items.toSorted((a, b) => a.order - b.order || b.distance - a.distance);
        expect(items.map((_, place) => queue.at(place).serial)).toEqual(sorted.map(({ serial }) => serial));
        queue.clear();
      }
    }),
  );
});
