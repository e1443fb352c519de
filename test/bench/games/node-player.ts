import { once } from 'node:events';
import { Session } from 'node:inspector/promises';
import { setImmediate } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { createBareEngine, readFrame } from '../../support/node-engine';
import { countWebGpu } from './counters';
import { addImageDecoding } from './node-images';
import { createPlayer } from './player';

/** Makes this process a contender on WebGPU, which answers its parent until that lets go. Its arguments are a size. */
export async function serveParent(): Promise<never> {
  const [width, height] = process.argv.slice(2).map(Number);
  const engine = await createBareEngine(width, height);
  engine._device.addEventListener('uncapturederror', ({ error }) => {
    throw new Error(error.message);
  });
  countWebGpu();
  addImageDecoding();
  const player: any = createPlayer({
    engine,
    loadEffect: (await import('kunai-vfx')).loadEffect,
    nextTask: setImmediate,
    whenDrawn: () => engine._device.queue.onSubmittedWorkDone(),
    async picture() {
      const texels = await readFrame(engine);
      const isBgra = navigator.gpu.getPreferredCanvasFormat() === 'bgra8unorm';
      const data = Buffer.from(
        texels.map((value, i) => (i % 4 === 3 ? 255 : isBgra && i % 2 === 0 ? texels[i ^ 2] : value)),
      );
      return PNG.sync.write(Object.assign(new PNG({ width, height }), { data })).toString('base64');
    },
  });
  const inspector = new Session();
  inspector.connect();
  process.on('message', async ([method, argument]: any) =>
    process.send!([await (method in player ? player[method](argument) : inspector.post(method, argument))]),
  );
  process.send!([]);
  await once(process, 'disconnect');
  process.exit();
}
