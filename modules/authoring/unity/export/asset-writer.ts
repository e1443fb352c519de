/** Writes the textures and models of an export, each with its `.meta`. */
import { basename, extname, normalize } from 'pathe';
import type { ReadBytes } from '../../../assets/read-bytes';
import { filesInUse } from '../../../format/asset-uses';
import type { Effect } from '../../../format/effect';
import { referencedFiles } from '../../../format/references';
import { builtinPrefix, isFileReference } from '../../../format/builtin';
import { defaultsOf } from '../../../fields/fields';
import type { Vector3 } from '../../../fields/values';
import { isRing, ringFields } from '../../../stack/ring';
import { modelSurface } from './model-surface';
import { builtinMeshes, hasColors, meshId, objMeshName, writeObj } from '../format/meshes';
import { builtinExtras, builtinResources, type Raw } from '../format/raw';
import { guidInMeta } from '../format/read-yaml';
import { defaultParticleTexture } from '../format/shaders';
import { writeYaml } from '../format/write-yaml';
import { nothing } from '../../../stack/unity-layout';
import { builtinImageFile, imageFileFor, withBrightnessAsAlpha } from './image-files';
import { OutputFiles, remembered } from '../../output-files';
import { causeOf, type Say } from '../../../base/report';

export interface TextureUse {
  /** `ifAbsent` takes it from the grey only where the image has none. */
  readonly alphaFromGrey?: boolean | 'ifAbsent';
  readonly isPremultiplied?: boolean;
  readonly repeats?: boolean;
  readonly isNormalMap?: boolean;
  /** A shape reads its texture on the CPU. */
  readonly isReadable?: boolean;
}

/** A file that the export is to replace, by its path from the prefab's folder. */
export type ReadFormer = (path: string) => Promise<Uint8Array | undefined>;

export class AssetWriter {
  readonly output: OutputFiles;
  /** The textures that could not be written. */
  readonly lacking = new Set<string>();
  private readonly written = new Map<string, Promise<Raw>>();
  private readonly guids = new Set<string>();
  private readonly inUse: ReadonlySet<string>;
  private readonly named: readonly string[];

  constructor(
    effect: Effect,
    folder: string,
    private readonly readBytes: ReadBytes,
    private readonly readFormer: ReadFormer,
  ) {
    this.output = new OutputFiles(folder);
    this.inUse = new Set(filesInUse(effect));
    this.named = referencedFiles(effect).map((reference) => `/${normalize(reference)}`.toLowerCase());
  }

  /**
   * A file that is there keeps its GUID, and so Unity's references to it. A new one's is random, as Unity's own are:
   * one that followed from the path would come again after the first file had been moved.
   */
  async addMeta(path: string, importer: string, settings: Raw): Promise<string> {
    const former = await this.readFormer(`${path}.meta`);
    const kept = former && guidInMeta(former);
    const guid = kept && !this.guids.has(kept) ? kept : crypto.randomUUID().replaceAll('-', '');
    this.guids.add(guid);
    const common = { externalObjects: {}, userData: '', assetBundleName: '', assetBundleVariant: '' };
    this.output.contents.set(
      `${path}.meta`,
      writeYaml({ fileFormatVersion: 2, guid, [importer]: { ...settings, ...common } }),
    );
    return guid;
  }

  material(name: string, key: string, write: (name: string) => string): Promise<Raw> {
    return remembered(this.written, key, async () => {
      const path = await this.add(name, 'mat', write);
      return {
        fileID: 2100000,
        guid: await this.addMeta(path, 'NativeFormatImporter', { mainObjectFileID: 2100000 }),
        type: 2,
      };
    });
  }

  async texture(reference: string, use: TextureUse, say: Say): Promise<Raw> {
    const builtin = isFileReference(reference) ? undefined : reference.slice(builtinPrefix.length).toLowerCase();
    const dot = { fileID: defaultParticleTexture, guid: builtinExtras, type: 0 };
    const standIn = use.isNormalMap || use.isReadable ? nothing : dot;
    if (this.isUnused(reference, say)) return standIn;
    if (builtin === 'white') return nothing;
    if (builtin === 'dot' && !use.isReadable) {
      say('approximated', "Kunai's soft dot became Unity's Default-Particle texture.");
      return dot;
    }
    try {
      const file = builtin ? builtinImageFile(builtin) : await imageFileFor(await this.readBytes(reference));
      const wantsGrey = use.alphaFromGrey === 'ifAbsent' ? !file.hasAlpha : !!use.alphaFromGrey;
      // These two are only ever copied, so Unity is left to make their alpha.
      const isGrey = wantsGrey && /^(gif|bmp)$/.test(file.type);
      if (isGrey)
        say('approximated', `The texture ${reference} takes its alpha from grey, which darkens its edges in Unity.`);
      const isBaked = wantsGrey && !isGrey;
      const wrap = use.repeats ? 0 : 1;
      const settings = {
        serializedVersion: 11,
        mipmaps: { enableMipMap: 1, sRGBTexture: Number(!use.isNormalMap) },
        isReadable: Number(!!use.isReadable),
        textureSettings: { serializedVersion: 2, filterMode: 1, wrapU: wrap, wrapV: wrap, wrapW: wrap },
        nPOTScale: 0,
        alphaUsage: isGrey ? 2 : 1,
        alphaIsTransparency: Number(!isGrey && !use.isNormalMap),
        textureType: Number(!!use.isNormalMap),
        textureShape: 1,
        ignorePngGamma: 1,
      };
      return await remembered(
        this.written,
        JSON.stringify([reference, settings, isBaked, isBaked && use.isPremultiplied]),
        async () => {
          const { bytes, type } = isBaked ? await withBrightnessAsAlpha(file.bytes, !!use.isPremultiplied) : file;
          const path = await this.add(builtin ?? basename(reference, extname(reference)), type, () => bytes);
          return { fileID: 2800000, guid: await this.addMeta(path, 'TextureImporter', settings), type: 3 };
        },
      );
    } catch (error) {
      say('missing', `The texture ${reference}: ${causeOf(error).replace(/\.$/, '')}.`);
      this.lacking.add(reference);
      return standIn;
    }
  }

  /** Every model becomes one OBJ mesh, since Unity reads no glTF and would take only one mesh of an FBX. */
  async mesh(reference: string, say: Say, ring = defaultsOf(ringFields), scale: Vector3 = [1, 1, 1]): Promise<Raw> {
    const builtin = Object.entries(builtinMeshes).find(([, name]) => name === reference.toLowerCase());
    if (builtin && scale.every((factor) => factor === 1))
      return { fileID: builtin[0], guid: builtinResources, type: 0 };
    if (reference === '' || this.isUnused(reference, say)) return nothing;
    try {
      return await remembered(
        this.written,
        `mesh ${reference} ${scale} ${isRing(reference) && JSON.stringify(ring)}`,
        async () => {
          const rest = await modelSurface(reference, ring, scale, this.readBytes);
          const text = writeObj(rest, false);
          if (hasColors(rest))
            say('left out', isRing(reference) ? "The ring's End Fade." : `The vertex colours of ${reference}.`);
          const path = await this.add(
            basename(reference, extname(reference)).replace(/^builtin:/i, ''),
            'obj',
            () => text,
          );
          const settings = {
            serializedVersion: 22200,
            materials: { materialImportMode: 0 },
            animations: { isReadable: 1 },
            meshes: { globalScale: 1, useFileScale: 1, fileIdsGeneration: 2 },
          };
          return {
            fileID: await meshId(objMeshName),
            guid: await this.addMeta(path, 'ModelImporter', settings),
            type: 3,
          };
        },
      );
    } catch (error) {
      say('missing', `The model ${reference}: ${causeOf(error).replace(/\.$/, '')}.`);
      return nothing;
    }
  }

  private isUnused(reference: string, say: Say): boolean {
    const isUnused = isFileReference(reference) && !this.inUse.has(reference);
    if (isUnused) say('left out', `The file ${reference}, which only a part that is switched off names.`);
    return isUnused;
  }

  /**
   * An import keeps the effect's own files in a folder of the same name. So this passes over a name under which other
   * bytes lie, if the effect names that file or no export wrote it.
   */
  private async add(name: string, extension: string, write: (stem: string) => Uint8Array | string): Promise<string> {
    for (;;) {
      const path = this.output.reserve(name, extension);
      const content = write(basename(path, `.${extension}`));
      const former = extension === 'mat' ? undefined : await this.readFormer(path);
      const isOwn = this.named.some((reference) => reference.endsWith(`/${path.toLowerCase()}`));
      const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
      const differs = !!former && (former.length !== bytes.length || former.some((byte, i) => byte !== bytes[i]));
      if (differs && (isOwn || !(await this.readFormer(`${path}.meta`)))) continue;
      this.output.contents.set(path, content);
      return path;
    }
  }
}
