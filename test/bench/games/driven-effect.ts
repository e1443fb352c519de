/** It reads parameters on the host, at birth, in each step and as it is drawn. */
export const drivenEffect = {
  format: 'kunai-vfx',
  version: 1,
  parameters: [
    { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 },
    { name: 'glow', type: 'color', default: [1, 0.5, 0.1, 1] },
    { name: 'target', type: 'point', default: [0, 2, 1] },
  ],
  variants: [{ name: 'ice', values: { glow: [0.3, 0.7, 1, 1] } }],
  systems: [
    {
      name: 'Sparks',
      main: {
        startLifetime: 1,
        startSize: { expression: 'lerp(0.1, 0.3, power)' },
        startColor: { expression: 'glow' },
      },
      emission: { rateOverTime: { expression: 'lerp(10, 30, power)' } },
      shape: {},
      homing: { target: 'target', duration: 0.8 },
    },
    {
      name: 'Core',
      main: { startLifetime: 0.5, startSpeed: 0 },
      emission: {},
      colorOverLifetime: { color: { expression: 'glow' } },
    },
  ],
};

/** Its material's tint is a parameter too. */
export const tintedEffect = {
  ...drivenEffect,
  systems: drivenEffect.systems.map((system) => ({ ...system, material: { tint: { expression: 'glow' } } })),
};
