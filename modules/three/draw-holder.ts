import { type Camera, Group, LOD, type Object3D } from 'three';

/**
 * Holds the meshes of the camera in hand. The renderer tells a LOD of each camera just before it looks at its children,
 * so the game's own hooks stay free. The meshes are its children only for that look.
 */
export class DrawHolder extends LOD {
  /** By rendering group. */
  private readonly groups: Group[] = [];
  /** It is looked at after the meshes. */
  private readonly end = new LOD();

  constructor(list: (camera: Camera) => void) {
    super();
    this.name = 'kunai draws';
    this.update = list;
    this.end.update = () => this.empty();
    for (const each of [this, this.end]) each.layers.enableAll();
    this.add(this.end);
  }

  hold(mesh: Object3D, renderingGroupId: number): void {
    (this.groups[renderingGroupId] ??= this.addGroup(renderingGroupId)).children.push(mesh);
  }

  override raycast(): void {}

  private addGroup(renderOrder: number): Group {
    const group = Object.assign(new Group(), { renderOrder });
    group.layers.enableAll();
    this.add(group, this.end);
    return group;
  }

  private empty(): void {
    for (const { children } of this.children) while (children.length > 0) children.pop();
  }
}
