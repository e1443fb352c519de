/** The effects of a scene or of a package. They are listed first, and only those that are picked are converted. */
import { basename, dirname, extname } from 'pathe';
import { EffectError } from '../../../base/effect-error';
import { causeOf, type Note, Report } from '../../../base/report';
import type { Choice, Imported } from '../../imported';
import { OutputFiles } from '../../output-files';
import { Converter } from './converter';
import { cutOut, withDescendants } from './cut-out';
import { type GameObject, has, type Hierarchy, hierarchyOf } from './hierarchy';
import { makesSystem, readPrefabFile, whyEmpty } from './import-prefab';
import { filesInMemory, type ProjectFiles } from './project';
import { effectsInScene, emits, likenessOf } from './scene-effects';
import { readWholeFile } from './whole-file';

interface Found {
  readonly name: string;
  readonly place: string;
  readonly whole: Hierarchy;
  readonly tops: readonly GameObject[];
  readonly isInScene: boolean;
  copies: number;
}

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const pathTo = ({ name, parent }: GameObject): string => (parent ? `${pathTo(parent)}/${name}` : name);
const withoutPath = (error: unknown, path: string): string => causeOf(error).replace(`${path}: `, '');

/** What a package may hold that a user would look for among its effects. */
const unread: Record<string, string | undefined> = {
  '.vfx': 'A VFX Graph, which Kunai does not import.',
  '.unitypackage': 'A package within the package. Import it in Unity, and then its prefabs here.',
};

export class EffectSet {
  private readonly found = new Map<string, Found>();
  private readonly byLikeness = new Map<string, Found>();
  private readonly likenesses = new Map<string, number>();
  private readonly names = new OutputFiles('');
  private readonly report = new Report();

  private constructor(private readonly converter: Converter) {}

  /** `bytes` is the scene at `path` in the project. Files go in `folder`, beside the effects. Throws an `EffectError`. */
  static async ofScene(files: ProjectFiles, path: string, bytes: Uint8Array, folder: string): Promise<EffectSet> {
    const set = new EffectSet(new Converter(files, dirname(path), folder));
    const scene = await set.addScene(path, bytes, '');
    if (set.found.size === 0) throw new EffectError(`${path}: ${whyEmpty(scene, 'scene')}`);
    return set;
  }

  /** `contents` are by path. Throws an `EffectError` that starts with `name`. */
  static async ofPackage(contents: ReadonlyMap<string, Uint8Array>, name: string, folder: string): Promise<EffectSet> {
    const set = new EffectSet(new Converter(filesInMemory(contents), '.', folder));
    const paths = [...contents.keys()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    const typeOf = (path: string): string => extname(path).toLowerCase();
    for (const path of ['.prefab', '.unity'].flatMap((type) => paths.filter((each) => typeOf(each) === type))) {
      const bytes = contents.get(path)!;
      try {
        await (typeOf(path) === '.unity' ? set.addScene(path, bytes, `${path}: `) : set.addPrefab(path, bytes));
      } catch (error) {
        if (!(error instanceof EffectError)) throw error;
        set.report.about(path)('missing', `It cannot be read: ${withoutPath(error, path)}`);
      }
    }
    for (const path of paths) if (unread[typeOf(path)]) set.report.about(path)('left out', unread[typeOf(path)]!);
    if (set.found.size > 0) return set;
    const causes = set.notes.slice(0, 3).map(({ subjects, text }) => ` ${subjects[0]}: ${text}`);
    throw new EffectError(
      `${name}: it holds no prefab or scene with a particle system that can be read.${causes.join('')}`,
    );
  }

  get choices(): Choice[] {
    return [...this.found].map(([name, { place, tops, copies }]) => {
      const systems = tops.flatMap(withDescendants).filter(makesSystem).length;
      return { name, place, systems, copies };
    });
  }

  /** About what is in no effect. */
  get notes(): Note[] {
    return this.report.notes;
  }

  /** Effects of one set name the same file for the same texture or mesh. Throws an `EffectError`. */
  async convert(choice: string): Promise<Imported> {
    const { name, place, whole, tops, isInScene, copies } = this.found.get(choice)!;
    const report = new Report();
    const say = report.about(tops[0].name);
    const effect = cutOut(whole, tops);
    const [top] = effect.all;
    if (isInScene && !top.active) {
      say('approximated', 'It is inactive in the scene, and comes in switched on.');
      top.active = true;
    }
    if (copies > 1) say('left out', `${plural(copies - 1, 'other instance')} of it, alike but for the place.`);
    return this.converter.convert(effect, tops[0], name, report).catch((error) => {
      throw error instanceof EffectError ? new EffectError(`${place}: ${error.message}`, { cause: error }) : error;
    });
  }

  private add(effect: Omit<Found, 'copies'>): void {
    const likeness = likenessOf(effect.tops[0], this.likenesses);
    const same = effect.isInScene ? this.byLikeness.get(likeness) : undefined;
    // A prefab stands for its own instances.
    if (same) return void (same.copies += Number(same.isInScene));
    const found = { ...effect, copies: 1 };
    this.byLikeness.set(likeness, found);
    this.found.set(basename(this.names.reserve(effect.name, 'vfx'), '.vfx'), found);
  }

  private async addPrefab(path: string, bytes: Uint8Array): Promise<void> {
    const whole = await readPrefabFile(this.converter, path, bytes);
    if (whole.all.some(makesSystem))
      return this.add({ name: basename(path, extname(path)), place: path, whole, tops: whole.roots, isInScene: false });
    this.report.about(path)('left out', `No effect: ${whyEmpty(whole, 'prefab').split(' Choose ')[0]}`);
  }

  private async addScene(path: string, bytes: Uint8Array, prefix: string): Promise<Hierarchy> {
    const scene = hierarchyOf(await this.converter.library.expand(readWholeFile(bytes, path), path));
    const tops = effectsInScene(scene);
    for (const top of tops)
      this.add({ name: top.name, place: prefix + pathTo(top), whole: scene, tops: [top], isInScene: true });
    const taken = new Set(tops.flatMap(withDescendants));
    const others = scene.all.filter((object) => !taken.has(object) && !withDescendants(object).some(emits));
    for (const object of others) {
      const { note } = object.source!;
      if (note?.kind === 'missing') this.report.about(note.subjects[0])(note.kind, note.text);
      if (has(object, 'VisualEffect')) this.report.about(object.name)('left out', unread['.vfx']!);
      if (has(object, 'ParticleRenderer')) this.report.about(object.name)('left out', "Unity's legacy particles.");
    }
    if (others.length > 0)
      this.report.about(basename(path))(
        'left out',
        `The rest of the scene: ${plural(others.length, 'object')} with no particles.`,
      );
    return scene;
  }
}
