import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { dequal } from 'dequal';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { emptySetup, type PreviewSetup } from '../../../modules/protocol/preview-setup';
import type { Image } from '../../../modules/runtime/prefab/texture-source';
import type { WorldInput } from '../../../modules/stack/world';
import { messageOf } from '../../document/messages';
import type { Carrier } from '../preview/preview-path';
import { Character } from './character';
import { Level } from './level';
import { loadModel, type SceneryModel } from './load-model';

/** Holds what was made of one model file, until another is asked for. */
class Slot<Made extends { readonly model: SceneryModel; dispose(): void }> {
  made: Made | undefined;
  private reference = '';
  private failure: string | undefined;

  constructor(
    private readonly title: string,
    private readonly make: (model: SceneryModel) => Made,
  ) {}

  async fill(reference: string, load: (reference: string) => Promise<SceneryModel>): Promise<void> {
    if (reference === this.reference) return;
    this.empty();
    this.reference = reference;
    try {
      if (reference !== '') this.made = this.make(await load(reference));
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  empty(): void {
    this.made?.dispose();
    [this.made, this.reference, this.failure] = [undefined, '', undefined];
  }

  describe(more: readonly string[] = []): string[] {
    return [...(this.failure ? [this.failure] : (this.made?.model.faults ?? [])), ...more].map((cause) =>
      cause.includes(this.reference) ? `${this.title} ${cause}` : `${this.title} ${this.reference}: ${cause}.`,
    );
  }
}

const attachmentOf = ({ animation, bone, facing, follows, offset, rotation }: PreviewSetup): unknown[] => [
  ...[animation, bone, facing, follows, offset, rotation],
];

/** What a preview setup puts on the stage: a backdrop, a level and a character. What cannot be had is left out. */
export class Scenery {
  picture: Image<Texture> | undefined;
  /** The level's. */
  world: WorldInput | undefined;
  /** The same object for as long as the effect is carried in the same way. */
  carrier: Carrier | undefined;
  faults: readonly string[] = [];
  private shown = emptySetup;
  private isStale = false;
  private readonly textures: TextureLibrary;
  private readonly slots = {
    level: new Slot('Level', (model) => new Level(model)),
    character: new Slot('Character', (model) => new Character(model)),
    prop: new Slot('Held model', (model) => ({ model, dispose: () => model.container.dispose() })),
  };

  constructor(
    private readonly scene: Scene,
    private readonly readBytes: ReadBytes,
  ) {
    this.textures = new TextureLibrary(scene, readBytes);
  }

  get character(): Character | undefined {
    return this.slots.character.made;
  }

  /** The next `show` reads the files again. */
  forgetFiles(): void {
    this.isStale = true;
  }

  /** One call at a time. */
  async show(setup: PreviewSetup): Promise<void> {
    const { shown, isStale, textures, character: before } = this;
    const { level, character, prop } = this.slots;
    if (setup === shown && !isStale) return;
    [this.shown, this.isStale] = [setup, false];
    if (isStale) for (const slot of [prop, character, level]) slot.empty();
    if (isStale || setup.backdrop !== shown.backdrop) textures.clear();
    const load = (reference: string): Promise<SceneryModel> => loadModel(this.scene, reference, this.readBytes);
    const picture = (): Image<Texture> | undefined =>
      setup.backdrop ? textures.get(setup.backdrop, 'color') : undefined;
    picture();
    await level.fill(setup.level, load);
    await character.fill(setup.character, load);
    await prop.fill(character.made ? setup.prop : '', load);
    await textures.whenLoaded();

    this.picture = textures.warnings.length > 0 ? undefined : picture();
    this.world = level.made?.place(setup);
    if (prop.made) prop.made.model.root.parent = character.made!.grip;
    if (character.made !== before || !dequal(attachmentOf(setup), attachmentOf(shown)))
      this.carrier = character.made?.carrierFor(setup);
    this.faults = [
      ...textures.warnings.map(({ message }) => `Backdrop: ${message}`),
      ...level.describe(),
      ...character.describe(character.made?.faultsOf(setup)),
      ...prop.describe(),
    ];
  }
}
