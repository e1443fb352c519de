/** Writes the textures and models of an export, each with its `.meta`. */
import { encode } from 'fast-png';
import { md5 } from 'hash-wasm';
import { basename, extname } from 'pathe';
import { hasAlphaChannel } from '../../../assets/images/alpha-channel';
import type { ReadBytes } from '../../../assets/read-bytes';
import { builtinPrefix, isFileReference } from '../../../format/references';
import { builtinMeshes, hasColors, meshId, objMeshName, writeObj } from '../format/meshes';
import { builtinExtras, builtinResources, nothing, type Raw } from '../format/raw';
import { guidInMeta } from '../format/read-yaml';
import { defaultParticleTexture } from '../format/shaders';
import { writeYaml } from '../format/write-yaml';
import { OutputFiles, remembered } from '../../output-files';
import { causeOf, type Say } from '../../../base/report';

export interface TextureUse {
  /** `ifAbsent` takes it from the grey only where the image has none. */
  readonly alphaFromGrey?: boolean | 'ifAbsent';
  readonly repeats?: boolean;
  readonly isNormalMap?: boolean;
  /** A shape reads its texture on the CPU. */
  readonly isReadable?: boolean;
}

/** A file that the export is to replace, by its path from the prefab's folder. */
export type ReadFormer = (path: string) => Promise<Uint8Array | undefined>;

const paintedSide = 128;

async function painted(name: string): Promise<Uint8Array> {
  const { builtinNames, painters } = await import('../../../assets/images/builtin-textures');
  const known = builtinNames.find((builtin) => builtin === name);
  if (!known) throw new Error('there is no such built-in texture');
  const coordinate = (texel: number): number => ((texel + 0.5) / paintedSide) * 2 - 1;
  const texels = Array.from({ length: paintedSide ** 2 }, (_, i) =>
    painters[known](coordinate(i % paintedSide), -coordinate(Math.floor(i / paintedSide))),
  );
  return encode({
    width: paintedSide,
    height: paintedSide,
    data: Uint8ClampedArray.from(texels.flat(), (value) => value * 255),
  });
}

export class AssetWriter {
  readonly output: OutputFiles;
  private readonly written = new Map<string, Promise<Raw>>();

  /** A file that is there keeps its GUID, and so Unity's references to it. A new one's follows from `identity`. */
  constructor(
    folder: string,
    private readonly identity: string,
    private readonly readBytes: ReadBytes,
    private readonly readFormer: ReadFormer,
  ) {
    this.output = new OutputFiles(folder);
  }

  /** Returns the GUID. */
  async addMeta(path: string, importer: string, settings: Raw): Promise<string> {
    const former = await this.readFormer(`${path}.meta`);
    const guid = (former && guidInMeta(former)) ?? (await md5(`${this.identity}\n${path}`));
    const common = { externalObjects: {}, userData: '', assetBundleName: '', assetBundleVariant: '' };
    this.output.contents.set(
      `${path}.meta`,
      writeYaml({ fileFormatVersion: 2, guid, [importer]: { ...settings, ...common } }),
    );
    return guid;
  }

  material(name: string, key: string, write: (name: string) => string): Promise<Raw> {
    return remembered(this.written, key, async () => {
      const path = this.output.add(name, 'mat', '');
      this.output.contents.set(path, write(basename(path, '.mat')));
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
    if (builtin === 'white') return nothing;
    if (builtin === 'dot') {
      say('approximated', "Kunai's soft dot became Unity's Default-Particle texture.");
      return dot;
    }
    try {
      const extension = builtin ? 'png' : extname(reference).slice(1).toLowerCase();
      if (!/^(png|jpe?g|tga|bmp|gif)$/.test(extension))
        throw new Error('Unity does not read this kind of image. Save it as a PNG');
      const bytes = await (builtin ? painted(builtin) : this.readBytes(reference));
      const isGrey = use.alphaFromGrey === 'ifAbsent' ? !hasAlphaChannel(bytes, extension) : !!use.alphaFromGrey;
      if (isGrey)
        say('approximated', `The texture ${reference} takes its alpha from grey, which darkens its edges in Unity.`);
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
      };
      return await remembered(this.written, JSON.stringify([reference, settings]), async () => {
        const path = this.output.add(builtin ?? basename(reference, extname(reference)), extension, bytes);
        return { fileID: 2800000, guid: await this.addMeta(path, 'TextureImporter', settings), type: 3 };
      });
    } catch (error) {
      say('missing', `The texture ${reference}: ${causeOf(error).replace(/\.$/, '')}.`);
      return use.isNormalMap || use.isReadable ? nothing : dot;
    }
  }

  /** Every model becomes one OBJ mesh, since Unity reads no glTF and would take only one mesh of an FBX. */
  async mesh(reference: string, say: Say): Promise<Raw> {
    const builtin = Object.entries(builtinMeshes).find(([, name]) => name === reference.toLowerCase());
    if (builtin) return { fileID: builtin[0], guid: builtinResources, type: 0 };
    if (reference === '') return nothing;
    try {
      return await remembered(this.written, `mesh ${reference}`, async () => {
        const { loadModel } = await import('../../../babylon/models/load-model');
        const { rest } = await loadModel(reference, await this.readBytes(reference), this.readBytes);
        if (hasColors(rest)) say('left out', `The vertex colours of ${reference}.`);
        const path = this.output.add(basename(reference, extname(reference)), 'obj', writeObj(rest, false));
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
      });
    } catch (error) {
      say('missing', `The model ${reference}: ${causeOf(error).replace(/\.$/, '')}.`);
      return nothing;
    }
  }
}
