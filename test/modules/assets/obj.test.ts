import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadObj } from '../../../modules/assets/models/obj-surface';
import { loadModel } from '../../../modules/babylon/models/load-model';
import { areaOf, triples, woundLikeBabylon } from '../../support/models';
import { expectClose } from '../../support/simulation';

const seeded = { seed: 11, numRuns: 100 };
const read = (text: string) => loadObj(Buffer.from(text)).rest;
const square = 'v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n';

describe('a face', () => {
  const between = (min: number, max: number) =>
    fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
  /** Corners at even angles round a centre, in a plane that is turned about two axes. */
  const faces = (radius: fc.Arbitrary<number>) =>
    fc
      .tuple(fc.array(radius, { minLength: 4, maxLength: 12 }), between(0, 7), between(0, 7))
      .map(([radii, tilt, turn]) => {
        const step = (2 * Math.PI) / radii.length;
        const spun = (x: number, y: number, angle: number) => [
          x * Math.cos(angle) - y * Math.sin(angle),
          x * Math.sin(angle) + y * Math.cos(angle),
        ];
        const placed = (x: number, y: number, z: number) => {
          const [up, forward] = spun(y, z, tilt);
          return [...spun(x, up, turn), forward];
        };
        return {
          points: radii.map((radius, i) => placed(radius * Math.cos(i * step), radius * Math.sin(i * step), 0)),
          normal: placed(0, 0, 1),
          area: radii.reduce((sum, radius, i) => sum + (radius * radii.at(i - 1)! * Math.sin(step)) / 2, 0),
        };
      });
  type Face = { points: number[][]; normal: number[] };
  const objOf = ({ points, normal }: Face) =>
    [
      ...points.map((point) => `v ${point.join(' ')}`),
      `vn ${normal.join(' ')}`,
      `f ${points.map((_, i) => `${i + 1}//1`).join(' ')}`,
    ].join('\n');
  const fbxOf = ({ points, normal }: Face) => `; FBX 7.4.0 project file
    GlobalSettings: {\n Properties70: {\n P: "UnitScaleFactor", "double", "Number", "", 100\n }\n }
    Objects: {
      Geometry: 1, "Geometry::Face", "Mesh" {
        Vertices: *${3 * points.length} {\n a: ${points.flat().map((value) => value.toFixed(9))}\n }
        PolygonVertexIndex: *${points.length} {\n a: ${points.map((_, i) => (i + 1 < points.length ? i : ~i))}\n }
        LayerElementNormal: 0 {
          MappingInformationType: "AllSame"\n ReferenceInformationType: "Direct"
          Normals: *3 {\n a: ${normal.map((value) => value.toFixed(9))}\n }
        }
      }
      Model: 2, "Model::Face", "Mesh" {\n }
    }
    Connections: {\n C: "OO",2,0\n C: "OO",1,2\n }\n`;

  it.each([
    ['obj', objOf, 200],
    ['fbx', fbxOf, 25],
  ])('of an %s is filled once and no further, however concave and in any plane', (extension, write, numRuns) =>
    fc.assert(
      fc.asyncProperty(faces(between(0.1, 2)), async (face) => {
        const { rest } = await loadModel(`a.${extension}`, Buffer.from(write(face)), () => Promise.reject());
        expectClose([areaOf(rest) / face.area, woundLikeBabylon(rest)], [1, 1], 1e-3);
      }),
      { ...seeded, numRuns },
    ),
  );

  it('is a fan from its first corner if it is convex', () =>
    fc.assert(
      fc.property(faces(fc.constant(1)), (face) => {
        expect(triples(read(objOf(face)).indices)).toEqual(face.points.slice(2).map((_, i) => [0, i + 1, i + 2]));
      }),
      seeded,
    ));

  it('is still a fan where rounding has bent a straight edge', () => {
    expect([...read('v 0 0 0\nv 1 0.33334 0\nv 3 1 0\nv 0 2 0\nf 1 2 3 4').indices]).toEqual([0, 1, 2, 0, 2, 3]);
  });

  it('keeps the hole that it reaches by a slit', () => {
    const inner = 'v 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n';
    expect(areaOf(read(`v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\n${inner}f 1 2 3 4 1 5 6 7 8 5`))).toBe(8);
  });
});

describe('an OBJ', () => {
  it('gives the same surface however it is typed', () => {
    const typing = fc.record({
      mark: fc.constantFrom('', '\ufeff'),
      gap: fc.constantFrom(' ', '\t', '   ', ' \t', ' \\\n', '\\ \r\n  '),
      end: fc.constantFrom('\n', '\r\n', '\r', ' \n\n\t', ' # from C:\\art\\\n'),
      point: fc.constantFrom('.', ','),
      relative: fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }),
    });
    const plain = { mark: '', gap: ' ', end: '\n', point: '.', relative: [false, false, false] };
    const write = ({ mark, gap, end, point, relative }: typeof plain) => {
      const corner = (i: number) => relative.map((isRelative) => (isRelative ? i - 4 : i + 1)).join('/');
      const data = [0, 1, 2, 3].flatMap((i) => [`v ${i >> 1} ${[0, 1.5, 1.5, 0][i]} 0`, `vt 0.${i} 1`, `vn 0 ${i} -1`]);
      const lines = [...data, 'g a b', 's off', 'l 1 2', `f ${[0, 1, 2, 3].map(corner).join(' ')}`, 'v 9 9 9'];
      return mark + lines.map((line) => line.replaceAll('.', point).replaceAll(' ', gap)).join(end);
    };
    expect(areaOf(read(write(plain)))).toBe(1.5);
    fc.assert(
      fc.property(typing, (typing) => void expect(read(write(typing))).toEqual(read(write(plain)))),
      seeded,
    );
  });

  it('keeps the faces of every group and material, and those before the first', () => {
    const text = `${square}f 1 2 3\no a\nf 1 3 4\ng\ng b\nusemtl x\nf 1 2 3\nusemtl y\nf 1 3 4\no empty`;
    expect(areaOf(read(text))).toBe(4);
  });

  it('mixes faces that have normals and UVs with those that lack them', () => {
    const { normals, uvs } = read(`${square}vt 0.5 0.25\nvt 1\nvn 0 2 0\nf 1/1/1 2/2/1 3//1\nf 1 3/1 4`);
    expect(triples(normals)).toEqual([...Array(3).fill([0, 1, 0]), ...Array(3).fill([0, 0, 1])]);
    expect([...uvs]).toEqual([0.5, 0.25, 1, 0, 0, 0, 0, 0, 0.5, 0.25, 0, 0]);
  });

  it('keeps vertex colours beside UVs and normals', () => {
    const { colors } = read('v 0 0 0 1 0.5 0\nv 1 0 0 255 0 0 0.5\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1');
    expect([...colors]).toEqual([1, 0.5, 0, 1, 1, 0, 0, 0.5, 1, 1, 1, 1]);
  });

  it('shares vertices as saved effects expect', () => {
    const faces = [1, 2, 2, 3, 3].map((normal) => `f 1//${normal} 2//1 3//1\n`).join('');
    const { indices } = read(`${square}${'vn 0 0 1\n'.repeat(3)}${faces}g a\ng b\nf 1//1 2//1 3//1`);
    expect(triples(indices).map(([first]) => first)).toEqual([0, 3, 4, 5, 5, 6]);
  });

  it.each(
    [
      [`${square}f 1 2 5`, 'line 5 names a vertex that is not there'],
      [`${square}f 0 1 2`, 'line 5 names a vertex that is not there'],
      [`${square}\nf -1 -2 -5`, 'line 6 names a vertex that is not there'],
      [`${square}f 1 2 x`, 'line 5 has "x" for a corner'],
      ['v 0 nan 0', 'line 1 has a vertex that is not three numbers'],
      ['v\0 \x000\0', 'it is not UTF-8 text'],
      [`${square}f${' 1'.repeat(1_000_003)}`, 'the limit is 1,000,000'],
    ].map(([text, cause]) => [cause, text]),
  )('is refused with "%s"', (cause, text) => expect(() => read(text)).toThrow(cause));

  it('gives a sound surface or a plain cause for any run of its words', () => {
    const word = fc.constantFrom(...'1 2 3 4 -1 -2 1/1 2//1 3/9/9 0.5 1e39 \\ #'.split(' '));
    const line = fc.tuple(fc.constantFrom('f', 'f', 'v', 'vt', 'vn', 'g'), fc.array(word, { maxLength: 5 }));
    fc.assert(
      fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
        let surface;
        try {
          surface = read(`${square}f 1 2 3\n${lines.map((words) => words.flat().join(' ')).join('\n')}`);
        } catch (error) {
          return void expect((error as Error).message).toMatch(/^it is damaged: line \d+ /);
        }
        const { indices, ...values } = surface;
        expect(Object.values(values).every((array) => array.every(Number.isFinite))).toBe(true);
        expect(3 * Math.max(...indices)).toBeLessThan(values.positions.length);
      }),
      { ...seeded, numRuns: 300 },
    );
  });
});
