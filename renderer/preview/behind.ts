import { millisecondsText } from '../compare/figures';

const keepingUp = 0.9;

/** `allowed` is the wall time that a step may take, in milliseconds like `cpuStep`. */
export function behindText(pace: number, cpuStep: number | undefined, allowed: number): string | undefined {
  if (pace >= keepingUp) return undefined;
  const behind = `Behind: playing at ${Math.max(Math.round(100 * pace), 1)}% speed.`;
  if (cpuStep === undefined || cpuStep <= allowed) return behind;
  return `${behind} The CPU side takes ${millisecondsText(cpuStep)} ms a step, and has ${millisecondsText(allowed)}.`;
}
