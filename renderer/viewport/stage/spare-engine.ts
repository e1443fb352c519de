import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { createEngine, type GraphicsApi, whenLost } from './engine';

interface Spare {
  readonly engine: AbstractEngine;
  /** Rejects if the device is lost, after which every picture would be blank. */
  readonly failure: Promise<never>;
}

const spares = new Map<GraphicsApi | undefined, Spare>();
let lastWork: Promise<unknown> = Promise.resolve();

async function spareFor(api: GraphicsApi | undefined): Promise<Spare> {
  if (spares.has(api)) return spares.get(api)!;
  const engine = await createEngine(document.createElement('canvas'), api);
  const failure = whenLost(engine).then(() => {
    spares.delete(api);
    throw new Error('the graphics device was lost while drawing. The frame may be too heavy for it.');
  });
  spares.set(api, { engine, failure });
  return { engine, failure };
}

/** Lends an engine that is on no screen, to one piece of work at a time. It is kept, and so are its compiled shaders. */
export function withSpareEngine<Result>(
  api: GraphicsApi | undefined,
  work: (engine: AbstractEngine) => Promise<Result>,
): Promise<Result> {
  const result = lastWork.then(async () => {
    const { engine, failure } = await spareFor(api);
    return Promise.race([failure, work(engine)]);
  });
  lastWork = result.catch(() => {});
  return result;
}
