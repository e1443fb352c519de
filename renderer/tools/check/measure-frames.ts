import type { Cost, Fill, Measurement, Pause } from '../../../modules/authoring/check/measurement';
import { momentsOf } from '../../../modules/authoring/check/moments';
import type { Workload } from '../../../modules/authoring/check/workload';
import { mayCrop } from '../../../modules/compiler/may-crop';
import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import { inUse } from '../../../modules/stack/material-fields';
import { allSystems, type System } from '../../../modules/format/effect';
import { drawsParticles } from '../../../modules/stack/render-modes/render-modes';
import { countedPixels, type Meter } from './meter';

export interface FrameFigures
  extends
    Pick<Cost, 'drawCalls' | 'meanOverdraw' | 'peakOverdraw'>,
    Pick<Measurement, 'croppedShare' | 'broadOverdraw' | 'meshDrawCalls'> {
  readonly fills: readonly Fill[];
}

const meanOf = (counts: Float32Array): number => counts.reduce((sum, count) => sum + count, 0) / countedPixels;

const broadOf = (counts: Float32Array): number => counts.toSorted().at(-Math.round(countedPixels / 1000))!;

/** The counts are as at full resolution. A system is counted with its trails, and so at the finer of their scales. */
function pixelCost({ material, trails, trailMaterial, renderer }: System): number {
  const ofTrails = trails.enabled ? [trailMaterial.enabled ? trailMaterial : material] : [];
  const drawn = drawsParticles({ renderer }) ? [material, ...ofTrails] : ofTrails;
  return Math.max(0, ...drawn.map((settings) => inUse(settings, 'resolutionScale'))) ** 2;
}

/** Plays to each of the steps, and there draws the whole effect and then each system alone. */
export async function measureFrames(
  { effect, counts, placeAt }: Workload,
  weights: readonly number[],
  instance: ToolInstance,
  meter: Meter,
  pause: Pause,
): Promise<FrameFigures> {
  const systems = allSystems(effect).map(({ system }) => system);
  const steps = momentsOf(counts);
  const fills = systems.map(() => ({ overdraw: 0, atPeak: 0, quadShare: 0 }));
  let [drawCalls, meanOverdraw, peakOverdraw, shaded, uncropped, step] = [0, 0, 0, 0, 0, 0];
  let [broadOverdraw, meshDrawCalls] = [0, 0];
  if (placeAt) {
    instance.root.position.fromArray(placeAt(0));
    instance.restart();
  }
  for (const [moment, nextStep] of steps.entries()) {
    while (step < nextStep) {
      await pause(moment / steps.length);
      step++;
      if (!placeAt) instance.seek(step * effect.step);
      else {
        instance.root.position.fromArray(placeAt(step * effect.step));
        instance.advance(effect.step);
      }
    }
    drawCalls = Math.max(drawCalls, await meter.drawCalls([]));
    if (effect.meshes.length > 0) meshDrawCalls = Math.max(meshDrawCalls, await meter.drawCalls(systems.keys()));
    const total = new Float32Array(countedPixels);
    const layers = new Map<number, Float32Array>();
    for (const [index, system] of systems.entries()) {
      const [{ alive }, cost, fill] = [instance.systems[index], pixelCost(system) * weights[index], fills[index]];
      if (cost === 0 || (alive === 0 && !system.trails.enabled)) continue;
      await pause((moment + index / systems.length) / steps.length);
      const layer = await meter.overdraw(index, true);
      const whole = meanOf(mayCrop(system) ? await meter.overdraw(index, false) : layer);
      for (let i = 0; i < countedPixels; i++) total[i] += layer[i] *= cost;
      layers.set(index, layer);
      fill.overdraw = Math.max(fill.overdraw, meanOf(layer));
      fill.quadShare = Math.max(fill.quadShare, alive > 0 ? whole / alive : 0);
      uncropped += whole * cost;
    }
    const worst = total.reduce((most, count, i) => (count > total[most] ? i : most), 0);
    if (total[worst] > peakOverdraw) fills.forEach((fill, index) => (fill.atPeak = layers.get(index)?.[worst] ?? 0));
    peakOverdraw = Math.max(peakOverdraw, total[worst]);
    broadOverdraw = Math.max(broadOverdraw, broadOf(total));
    meanOverdraw = Math.max(meanOverdraw, meanOf(total));
    shaded += meanOf(total);
  }
  const croppedShare = uncropped > 0 ? Math.max(1 - shaded / uncropped, 0) : 0;
  return { drawCalls, meanOverdraw, peakOverdraw, broadOverdraw, meshDrawCalls, croppedShare, fills };
}
