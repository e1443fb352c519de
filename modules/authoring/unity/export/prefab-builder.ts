/** Gathers the GameObjects and components of a prefab. */
import type { Transform } from '../../../format/effect';
import { Pose } from '../../../base/pose';
import { named, type Raw } from '../format/raw';
import { writeDocuments, type WrittenObject } from '../format/write-yaml';
import { nothing } from '../../../stack/unity-layout';
import { type ObjectIds, rootName } from './object-ids';

export interface BuiltObject {
  readonly transform: Raw;
  readonly children: Raw[];
  /** Returns a reference to the component. Its data may still be changed. */
  add(type: WrittenObject['type'], data: Raw): Raw;
}

export class PrefabBuilder {
  private readonly objects: WrittenObject[] = [];

  constructor(private readonly ids: ObjectIds) {}

  addObject(name: string, parent?: BuiltObject, place: Partial<Transform> = {}, active = true): BuiltObject {
    const { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1] } = place;
    const [components, children]: Raw[][] = [[], []];
    const known = parent ? name : rootName;
    const owner = this.add(known, 'GameObject', {
      serializedVersion: 6,
      m_Component: components,
      m_Layer: 0,
      m_Name: name,
      m_TagString: 'Untagged',
      m_Icon: nothing,
      m_NavMeshLayer: 0,
      m_StaticEditorFlags: 0,
      m_IsActive: Number(active),
    });
    const add: BuiltObject['add'] = (type, data) => {
      const component = this.add(known, type, data, { m_GameObject: owner });
      components.push({ component });
      return component;
    };
    const transform = add('Transform', {
      serializedVersion: 2,
      m_LocalRotation: named('xyzw', [...Pose.of({ position, rotation, scale }).values.subarray(3, 7)]),
      m_LocalPosition: named('xyz', position),
      m_LocalScale: named('xyz', scale),
      m_ConstrainProportionsScale: 0,
      m_Children: children,
      m_Father: parent?.transform ?? nothing,
      m_LocalEulerAnglesHint: named('xyz', rotation),
    });
    parent?.children.push(transform);
    return { transform, children, add };
  }

  get text(): string {
    return writeDocuments(this.objects);
  }

  private add(name: string | undefined, type: WrittenObject['type'], data: Raw, first: Raw = {}): Raw {
    const id = this.ids.claim(name, type);
    this.objects.push({
      type,
      id,
      get data() {
        return { ...first, ...data };
      },
    });
    return { fileID: id };
  }
}
