import type { DrawRecord } from '../compiler/draw-record';
import type { DrawStyle } from '../compiler/draw-style';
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

/** What makes one kind of geometry. Its chunks call `placeCorner` and fill in the other varyings. */
export interface VertexStage {
  readonly features: readonly Feature[];
  readonly attributes: readonly string[];
}

export function vertexStageOf({ layout, attributes }: DrawStyle): VertexStage {
  const ofVertices = layout?.isMesh ? ['position', 'uv', 'normal', 'color'] : ['position'];
  return {
    features: layout
      ? [...(layout.isMesh ? [] : [crop]), placement(layout), sheet]
      : [{ chunks: ['particle/trail.vertex'], uniforms: [] }],
    attributes: [...ofVertices, ...attributes.map(({ kind }) => kind)],
  };
}
