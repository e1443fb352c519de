import { millisecondsText } from '../../tools/compare/labels';

const keepingUp = 0.9;

/** Both `allowed`, the wall time that a step may take, and the named step times are milliseconds. */
export function behindText(
  pace: number,
  steps: Record<string, number | undefined>,
  allowed: number,
): string | undefined {
  if (pace >= keepingUp) return undefined;
  const behind = `Behind: playing at ${Math.max(Math.round(100 * pace), 1)}% speed.`;
  const slow = Object.entries(steps).flatMap(([name, time = 0]) =>
    time > allowed ? `${millisecondsText(time)} ms on the ${name}` : [],
  );
  return slow.length > 0
    ? `${behind} A step has ${millisecondsText(allowed)} ms, and takes ${slow.join(' and ')}.`
    : behind;
}
