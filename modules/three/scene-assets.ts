import type { Scene } from 'three';
import type { ReadBytes } from '../assets/read-bytes';
import { AssetLibrary } from '../simulation/asset-library';

const refuse = (): never => {
  throw new Error('three.js loads no models');
};

export class SceneAssets extends AssetLibrary {
  constructor(scene: Scene, readBytes: ReadBytes) {
    super(readBytes, { builtin: refuse, load: refuse }, scene);
  }
}
