import type { Locator } from 'playwright-core';

/** Drops a file on an element as a file manager would, through the browser's own input. */
export async function dropFile(target: Locator, path: string): Promise<void> {
  await target.hover();
  const { x, y, width, height } = (await target.boundingBox())!;
  const session = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
  }
  await session.detach();
}
