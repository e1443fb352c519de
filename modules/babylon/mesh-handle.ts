import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { type Dissolve, dissolveFields } from '../stack/mesh-dissolve';
import { schemaOf } from '../fields/schema';
import { validate } from '../fields/validate';
import type { EffectMesh } from '../format/effect';
import type { InstanceMeshes } from './instance-meshes';

const pointSchema = schemaOf(dissolveFields.center);

/** One mesh of one instance. */
export class MeshHandle {
  /** Its fields can be read and assigned; a bad value throws and changes nothing. */
  readonly dissolve: { -readonly [Name in keyof Dissolve]: Dissolve[Name] };

  constructor(
    readonly name: string,
    private readonly meshes: InstanceMeshes,
  ) {
    const accessors = Object.entries(dissolveFields).map(([name, field]): [string, PropertyDescriptor] => [
      name,
      {
        enumerable: true,
        get: () => this.settings.dissolve[name as keyof Dissolve],
        set: (value) => meshes.change(this.name, { [name]: validate(schemaOf(field), value, ['dissolve', name]) }),
      },
    ]);
    // Sealed, so that assigning to a misspelt field throws.
    this.dissolve = Object.seal(Object.defineProperties({}, Object.fromEntries(accessors))) as Dissolve;
  }

  /** The Babylon meshes that are drawn, such as to give to a shadow generator. */
  get parts(): Mesh[] {
    return this.meshes.partsOf(this.name);
  }

  /**
   * Dissolves the game's own meshes in place of the effect's model: a node with all that is under it, or several as
   * one object. Disposing of the instance gives them back as they were.
   */
  applyTo(nodes: Node | readonly Node[]): this {
    this.meshes.apply(this.name, [nodes].flat());
    return this;
  }

  /** Gives the game's meshes back at once. */
  release(): void {
    this.meshes.apply(this.name, undefined);
  }

  /** Centres the sphere on the surface, as it is posed now, where it is nearest to a point in the world. */
  hit({ x, y, z }: Pick<Vector3, 'x' | 'y' | 'z'>): this {
    this.meshes.hit(this.name, validate(pointSchema, [x, y, z], ['hit']));
    return this;
  }

  private get settings(): EffectMesh {
    return this.meshes.settingsOf(this.name);
  }
}
