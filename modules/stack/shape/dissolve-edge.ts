/** Births on the edge of a dissolving mesh. The host finds points there at each step, and the kernel picks one. */
import { reciprocal } from '../../../shaders/language/math';
import { broadcast } from '../../../shaders/language/vectors';
import type { BirthContext, FeedContext } from '../module';
import { parameters, slot } from '../slots';
import type { ShapeValues } from './fields';
import type { Sample } from './sample';
import { edgeTable } from './table-layout';

const noEdge = new Int32Array(edgeTable.points + edgeTable.pointWords);

export function feedEdge({ dissolvingMesh }: ShapeValues, host: FeedContext): void {
  host.setTable(host.meshes.edgeOf(dissolvingMesh, host.effectPose) ?? noEdge);
}

/** Drops the newborn while there is no edge. */
export function sampleEdge({ table, random, spaces, shapeScale, newborn }: BirthContext): Sample {
  const count = table.int(edgeTable.count);
  const index = random('edge').mul(count.toFloat()).toInt().min(count.sub(1)).max(0);
  const point = table.plus(index.mul(edgeTable.pointWords).add(edgeTable.points));
  newborn.alive = newborn.alive.and(count.greater(0));
  return {
    // The mesh is in the world already, so the emitter's own place and scale are taken out beforehand.
    position: spaces
      .point(point.load(broadcast(0)).sub(parameters.load(broadcast(0), slot.origin)), 'world', 'local')
      .mul(shapeScale.map(reciprocal)),
    direction: spaces.vector(point.load(broadcast(0), edgeTable.normal), 'world', 'local').unit(),
    uv: broadcast(0),
  };
}
