import { defineModule } from './module';
import { feedEdge, sampleEdge } from './shape/dissolve-edge';
import { feedTable } from './shape/feed-table';
import { fields, isMesh } from './shape/fields';
import { sampleMesh } from './shape/mesh';
import { place } from './shape/place';
import { samplePrimitive } from './shape/primitives';
import { feedSweep, sweptShare } from './shape/sweep';
import { applyTexture } from './shape/texture';

/** Picks a point and a direction, then scales, randomizes, rotates and offsets them. */
export const shape = defineModule({
  title: 'Shape',
  help: 'Where particles are born and which way they leave. When off, they leave the origin along +Z.',
  notes: [
    'A box shell picks its faces by area and a box edge its edges by length, after scaling. Thick walls are denser where they overlap.',
    'Loop and Ping Pong place each birth by its exact time. Their speed is read at the end of each step, and a speed between two values uses the middle.',
    "Burst Spread puts birth i of n at i/n of a whole circle or of a mesh, and at i/(n − 1) of an open arc or an edge, so that both ends are used. A call of `emit` counts as a burst, and so do one step's births by rate.",
    'Scale comes first, so Normal Offset and Randomize Position are in metres. The direction is randomized, then spherized.',
    'A mesh is measured before the scale of the shape. A vertex or an edge that the model repeats along a seam counts each time.',
    'Skinned Mesh Renderer poses the model once a step, at the time of the end of the step, and measures it in that pose. A negative speed plays from the end. Posing costs CPU time in proportion to the vertices, on both back ends.',
    'Without its model a mesh shape emits from its centre along +Z, and without its animation from the rest pose. A missing texture tints and clips nothing.',
    "A texture follows a mesh's UVs and repeats. On the other shapes it lies in the XY plane and just covers the shape, or the base of a cone. Clipped particles are not replaced.",
    "Dissolve Edge emits from where a mesh of the effect is within its `edgeWidth` of vanishing, evenly by area, as posed at the end of the step. The system's transform does not move it. Births are dropped while the mesh is whole or gone. Each step offers 256 fresh points, so more births than that share them.",
  ],
  fields,
  feed(settings, host) {
    feedSweep(settings, host);
    if (settings.shapeType === 'dissolveEdge') feedEdge(settings, host);
    else feedTable(settings, host);
  },
  birth(inputs, context) {
    const { newborn, random, table } = context;
    const { shapeType } = inputs;
    if (inputs.alignToDirection) newborn.aligned = true;
    if (shapeType === 'dissolveEdge') return place(inputs, sampleEdge(context), random, newborn);
    const along = sweptShare(inputs, context);
    const sample = isMesh(shapeType)
      ? sampleMesh(inputs, table, along, random)
      : samplePrimitive(shapeType, inputs, along, random);
    place(inputs, sample, random, newborn);
    if (sample.color) newborn.color = newborn.color.mul(sample.color);
    if (inputs.useTexture) applyTexture(inputs, table, sample.uv, newborn);
  },
});
