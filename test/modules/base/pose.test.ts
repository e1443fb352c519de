import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Pose } from '../../../modules/base/pose';
import { expectClose } from '../../support/simulation';

const triple = (part: fc.Arbitrary<number>) => fc.tuple(part, part, part);
const transform = fc.record({
  position: triple(fc.integer({ min: -3, max: 3 })),
  rotation: triple(fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(0, 90, 180))),
  scale: triple(fc.constantFrom(1, 1, -1, 0.5, 2, -1.5, 0)),
});

function matrixOf({ position, rotation, scale }) {
  const turn = Quaternion.FromEulerVector(Vector3.FromArray(rotation).scale(Math.PI / 180));
  return Matrix.Compose(Vector3.FromArray(scale), turn, Vector3.FromArray(position));
}

it('composes as matrices do, through mirrors, uneven scales and flat ones', () => {
  const property = fc.property(fc.array(transform, { minLength: 1, maxLength: 4 }), (chain) => {
    const { m } = chain.map(matrixOf).reduce((inner, outer) => inner.multiply(outer));
    const poses = () => chain.map((each) => Pose.of(each));
    const outward = poses().reduce((inner, outer) => inner.applyParent(outer));
    const inward = poses().reduceRight((outer, inner) => inner.applyParent(outer));
    for (const pose of [outward, inward, new Pose().setMatrix(m)]) expectClose(pose.matrix(), [...m], 1e-4);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('finds the turn of a node under an uneven parent from its matrix', () => {
  const node = { position: [0, 0, 0], rotation: [20, 45, 10], scale: [1, 1, 1] } as const;
  const found = new Pose().setMatrix(matrixOf(node).multiply(Matrix.Scaling(-1, 30, 2)).m);
  expect(found.skew).toBeDefined();
  expectClose(found.resize(new Pose()).matrix(), [...matrixOf(node).multiply(Matrix.Scaling(-1, 1, 1)).m]);
});
