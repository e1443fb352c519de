import { babylonModels } from '../../../modules/babylon/models/babylon-models';
import { threeModels } from '../../../modules/three/scene-assets';

/** What each engine's loader makes of a file. Babylon's may be given another, which needs no decoder. */
export async function modelInBothEngines(name: string, base64: string, forBabylon = base64) {
  const describe = async (loader: typeof threeModels, text: string) => {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const { rest, clips, bones = [] } = await loader.load(name, bytes, () => Promise.reject(new Error('absent')));
    const clip = clips.at(1);
    return {
      ...Object.fromEntries(Object.entries(rest).map(([part, values]) => [part, Array.from<number>(values)])),
      clips: clips.map(({ name }) => name),
      posed: clip && [...clip.poseAt(0.3).positions],
      bones: clip && Object.fromEntries(bones.map((bone) => [bone.name, [...bone.matrixAt(clip, 0.3)]])),
    } as any;
  };
  return [await describe(babylonModels, forBabylon), await describe(threeModels, base64)];
}
