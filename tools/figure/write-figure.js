/** Writes the presets' figure, its sword, and the two as one: to `assets/models/`, or to the folder that is given. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { Glb } from './glb.js';
import { motions } from './motions.js';
import * as body from './pieces.js';
import { jointIndex, joints as allJoints } from './skeleton.js';
import * as sword from './sword.js';

function primitiveOf(glb, pieces, name, material) {
  const vertices = [];
  const indices = [];
  for (const [, piece] of pieces.filter(([own]) => own === name)) {
    indices.push(...piece.triangles.flat().map((index) => [index + vertices.length]));
    vertices.push(...piece.vertices);
  }
  const column = (property, ...rest) =>
    glb.add(
      vertices.map((vertex) => vertex[property]),
      ...rest,
    );
  const attributes = {
    POSITION: column('position', Float32Array, { bounded: true }),
    NORMAL: column('normal'),
    JOINTS_0: column('joints', Uint8Array),
    WEIGHTS_0: column('weights', Uint8Array, { normalized: true }),
  };
  return { attributes, indices: glb.add(indices, Uint16Array), material };
}

function nodeOf(joints, { name, parent, position }) {
  const children = joints.flatMap((joint, index) => (joint.parent === name ? index : []));
  const translation = position.map((part, i) =>
    Number((part - (joints[jointIndex(parent)]?.position[i] ?? 0)).toFixed(4)),
  );
  return { name, translation, ...(children.length > 0 && { children }) };
}

function animationOf(glb, joints, [name, { seconds, pose, keysPerSecond = 20 }]) {
  const shares = Array.from({ length: seconds * keysPerSecond + 1 }, (_, key) => key / (seconds * keysPerSecond));
  const input = glb.add(
    shares.map((share) => [share * seconds]),
    Float32Array,
    { bounded: true },
  );
  const poses = shares.map(pose);
  const turn = (degrees = [0, 0, 0]) =>
    Quaternion.FromEulerAngles(...degrees.map((part) => (part * Math.PI) / 180)).asArray();
  const tracks = [
    [0, 'translation', poses.map(({ shift }) => shift.map((part, i) => part + joints[0].position[i]))],
    ...joints.map((joint, node) => [node, 'rotation', poses.map((turns) => turn(turns[joint.name]))]),
  ];
  return {
    name,
    samplers: tracks.map(([, , values]) => ({ input, output: glb.add(values) })),
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
  };
}

const unbinding = ({ position: [x, y, z] }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1];

function modelOf(name, joints, { materials, pieces }, motions) {
  const glb = new Glb();
  return glb.pack({
    asset: { version: '2.0', generator: 'Kunai' },
    scene: 0,
    scenes: [{ nodes: [0, joints.length] }],
    nodes: [...joints.map((joint) => nodeOf(joints, joint)), { name: name, mesh: 0, skin: 0 }],
    skins: [{ joints: [...joints.keys()], inverseBindMatrices: glb.add(joints.map(unbinding)) }],
    meshes: [{ name, primitives: Object.keys(materials).map((material, i) => primitiveOf(glb, pieces, material, i)) }],
    materials: Object.entries(materials).map(([name, { color, roughness, emissive }]) => ({
      name,
      pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: roughness },
      emissiveFactor: emissive,
    })),
    animations: Object.entries(motions).map((motion) => animationOf(glb, joints, motion)),
  });
}

const folder = process.argv[2] ?? join(import.meta.dirname, '../../assets/models');
writeFileSync(join(folder, 'figure.glb'), modelOf('Figure', allJoints.slice(0, -1), body, motions));
// It has the figure's joints, so playing Swing on both keeps it in the fist.
writeFileSync(join(folder, 'sword.glb'), modelOf('Weapon', allJoints, sword, { Swing: motions.Swing }));
const armed = { materials: { ...body.materials, ...sword.materials }, pieces: [...body.pieces, ...sword.pieces] };
writeFileSync(join(folder, 'swordsman.glb'), modelOf('Swordsman', allJoints, armed, { Swing: motions.Swing }));
