import {
  type Camera as ThreeCamera,
  type InstancedMesh,
  type Light,
  type Material,
  type Mesh,
  type Object3D,
  Sphere,
  type Sprite,
} from 'three';
import type { Camera } from '../runtime/camera';
import type { TransparentMesh } from '../runtime/draws/draw';
import { cameraFor } from './cameras';

const sphere = new Sphere();
const place = new Float64Array(3);

const isTransparent = ({ transparent, visible }: Material): boolean => transparent && visible;

/** As the renderer finds it, to order it. */
function sphereOf(object: Mesh): Sphere {
  if ((object as unknown as Sprite).isSprite) return sphere.set(sphere.center.setScalar(0), Math.SQRT2);
  const owner = 'boundingSphere' in object ? (object as InstancedMesh) : object.geometry;
  if (!owner.boundingSphere) owner.computeBoundingSphere();
  return sphere.copy(owner.boundingSphere!);
}

/** The game's transparent things and lights that a camera has, from one walk through the scene. */
export class SceneContents {
  readonly lights: Light[] = [];
  private source!: ThreeCamera;
  private camera!: Camera;
  private into: TransparentMesh[] = [];
  private count = 0;

  /** `own` holds the particles. */
  constructor(
    private readonly scene: Object3D,
    private readonly own: Object3D,
  ) {}

  /** Reuses the objects in `into`, and returns how many it has filled. */
  gather(source: ThreeCamera, into: TransparentMesh[]): number {
    this.source = source;
    this.camera = cameraFor(source);
    this.into = into;
    this.count = 0;
    while (this.lights.length > 0) this.lights.pop();
    this.visit(this.scene, 0);
    return this.count;
  }

  private visit(object: Object3D, groupOrder: number): void {
    if (!object.visible || object === this.own) return;
    const { material } = object as Mesh;
    if (object.layers.test(this.source.layers)) {
      if ('isGroup' in object) groupOrder = object.renderOrder;
      else if ('isLight' in object) this.lights.push(object as Light);
      else if (material && (Array.isArray(material) ? material.some(isTransparent) : isTransparent(material)))
        this.list(object as Mesh, groupOrder);
    }
    const { children } = object;
    for (let i = 0; i < children.length; i++) this.visit(children[i], groupOrder);
  }

  private list(mesh: Mesh, groupOrder: number): void {
    const { center, radius } = sphereOf(mesh).applyMatrix4(mesh.matrixWorld);
    const listed = (this.into[this.count++] ??= { order: 0, distance: 0, x: 0, y: 0, z: 0, radius: 0 });
    listed.order = groupOrder === 0 ? mesh.renderOrder : groupOrder * Infinity;
    place[0] = listed.x = center.x;
    place[1] = listed.y = center.y;
    place[2] = -(listed.z = center.z);
    this.camera.measure(listed, place);
    const mayStray = !mesh.frustumCulled || 'boundingSphere' in mesh || !!mesh.morphTargetInfluences;
    listed.radius = mayStray ? Infinity : radius;
  }
}
