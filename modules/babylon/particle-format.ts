import type { DrawRecord } from '../compiler/draw-record';
import type { BatchFormat } from './batch';
import { crop } from './shading/crop';
import type { Feature } from './shading/feature';
import { sheet } from './shading/sheet';

function placement({ parts, axes, isMesh }: DrawRecord): Feature {
  const chunks = [
    parts.some(({ name }) => name === 'turn') ? 'record/solid' : 'record/flat',
    `axes/${axes}`,
    ...(isMesh ? [] : ['screen-size']),
    'particle.vertex',
  ];
  return {
    chunks: chunks.map((chunk) => `particle/${chunk}`),
    uniforms: ['pivot', 'screenSizeRange'],
    defines: () => ({ [isMesh ? 'MESH' : 'QUAD']: true, STRETCH: axes === 'stretch' }),
    bind(effect, { system }) {
      const { pivot, minParticleSize, maxParticleSize } = system.renderer;
      // A stretched quad's X trails behind, from its edge.
      if (axes === 'stretch') effect.setFloat3('pivot', 0.5 - pivot[1], pivot[0], pivot[2]);
      else effect.setFloat3('pivot', ...pivot);
      effect.setFloat2('screenSizeRange', minParticleSize, maxParticleSize);
    },
  };
}

/** How one layout of draw record becomes geometry. */
export function particleFormat(record: DrawRecord): BatchFormat {
  return {
    features: [...(record.isMesh ? [] : [crop]), placement(record), sheet],
    vertexAttributes: record.isMesh ? ['position', 'uv', 'normal', 'color'] : ['position'],
    instanceAttributes: record.parts.map(({ name: kind, word, size }) =>
      kind === 'tint' ? { kind, word, size: 4, packed: true } : { kind, word, size },
    ),
  };
}
