import { useFrame, useThree } from '@react-three/fiber';
import { type EffectPrefab, type EffectSource, loadEffect, updateEffects } from 'kunai-vfx/three';
import { useEffect, useState } from 'react';

/** Put one in each `<Canvas>`, after whatever moves things. */
export function Effects(): null {
  useFrame(({ scene }, seconds) => updateEffects(scene, seconds));
  return null;
}

/** It is `undefined` while it loads, and is disposed of with the component. */
export function usePrefab(source: EffectSource): EffectPrefab | undefined {
  const [scene, renderer] = [useThree((state) => state.scene), useThree((state) => state.gl)];
  const [loaded, setLoaded] = useState<EffectPrefab>();
  useEffect(() => {
    const loading = loadEffect(source, scene, { renderer });
    let isWanted = true;
    void loading.then((prefab) => isWanted && setLoaded(prefab));
    return () => {
      isWanted = false;
      setLoaded(undefined);
      void loading.then((prefab) => prefab.dispose());
    };
  }, [source, scene, renderer]);
  return loaded;
}
