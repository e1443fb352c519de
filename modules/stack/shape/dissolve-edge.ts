/** Births on the edge of a dissolving mesh. The host finds points there at each step, and the kernel picks one. */
import { broadcast } from '../../../shaders/language/vectors';
import type { BirthContext, FeedContext } from '../module';
import type { ShapeValues } from './fields';
import { fromWorld } from './from-world';
import type { Sample } from './sample';
import { edgeTable } from './table-layout';

const noEdge = new Int32Array(edgeTable.points + edgeTable.pointWords);

export function feedEdge({ dissolvingMesh }: ShapeValues, host: FeedContext): void {
  host.setTable(host.meshes.edgeOf(dissolvingMesh, host.effectPose) ?? noEdge);
}

/** Drops the newborn while there is no edge. */
export function sampleEdge(context: BirthContext): Sample {
  const { table, random, newborn } = context;
  const count = table.int(edgeTable.count);
  const index = random('edge').mul(count.toFloat()).toInt().min(count.sub(1)).max(0);
  const point = table.plus(index.mul(edgeTable.pointWords).add(edgeTable.points));
  newborn.alive = newborn.alive.and(count.greater(0));
  const [position, direction] = [0, edgeTable.normal].map((word) => point.load(broadcast(0), word));
  return fromWorld({ position, direction, uv: broadcast(0) }, context);
}
