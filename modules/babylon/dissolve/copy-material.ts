import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { PBRBaseMaterial } from '@babylonjs/core/Materials/PBR/pbrBaseMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { SerializationHelper } from '@babylonjs/core/Misc/decorators.serialization.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { pluginsOf } from '../late-internals';

export function takesPlugins(material: Material): boolean {
  return material instanceof PBRBaseMaterial || material instanceof StandardMaterial;
}

/** Shares the textures. Babylon's `clone` would copy them, which leaves a dynamic or a video texture blank. */
export function copyMaterial(source: Material): Material {
  const Kind = source.constructor as new (name: string, scene: Scene) => Material;
  const copy = SerializationHelper.Instanciate(() => new Kind(source.name, source.getScene()), source);
  source.stencil.copyTo(copy.stencil);
  for (const plugin of pluginsOf(source)) {
    const Plugin = plugin.constructor as new (material: Material) => MaterialPluginBase;
    SerializationHelper.Instanciate(() => copy.pluginManager?.getPlugin(plugin.name) ?? new Plugin(copy), plugin);
  }
  return copy;
}
