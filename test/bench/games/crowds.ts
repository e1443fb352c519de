/** Many instances, played as a game plays them. */
import type { Backend, EffectInstance } from 'kunai-vfx';
import { workload } from '../workload';
import { scatter } from './places';
import type { Load, Stage } from './stage';

export interface Crowd {
  /** Instances take these in turn. */
  urls: string[];
  count: number;
  backend?: Backend;
  seed?: number;
  /** Of the circle that each moves on, in metres. */
  radius?: number;
  /** Starts are spread over these frames, so that every later frame has about the same work. */
  startFrames?: number;
  isBehindCamera?: boolean;
}

/** Each instance that finishes is spawned again in the next frame. */
export async function crowd(stage: Stage, options: Crowd): Promise<Load> {
  const { urls, count, backend, seed, radius = 0, startFrames = 60, isBehindCamera } = options;
  const prefabs = await Promise.all(urls.map((url) => stage.load(url, backend)));
  for (const prefab of prefabs) await prefab.preload(Math.ceil(count / urls.length));
  const members = scatter(count, seed).map(([x, y, z], index) => {
    const member = {
      prefab: prefabs[index % prefabs.length],
      centre: Float64Array.of(x, y, isBehindCamera ? z - 120 : z),
      startFrame: Math.floor((index * startFrames) / count),
      instance: undefined as EffectInstance | undefined,
      leave: () => void (member.instance = undefined),
    };
    return member;
  });
  let frame = 0;
  const load = {
    frame() {
      for (let index = 0; index < count; index++) {
        const member = members[index];
        if (member.instance ? radius === 0 : frame < member.startFrame) continue;
        const angle = index + frame * workload.step;
        const x = member.centre[0] + radius * Math.cos(angle);
        const z = member.centre[2] + radius * Math.sin(angle);
        if (member.instance) member.instance.root.position.set(x, 0, z);
        else {
          member.instance = member.prefab.spawn({ position: [x, 0, z] });
          member.instance.onFinished(member.leave);
          if (backend === 'gpu' && member.instance.notices.length > 0) throw new Error(member.instance.notices[0]);
        }
      }
      frame++;
      stage.render();
    },
    alive: () => members.reduce((sum, { instance }) => sum + (instance?.alive ?? 0), 0),
  };
  if (isBehindCamera) {
    // Out of sight, prewarms are put off, and a frame would have fewer particles than its rival's.
    while (frame <= startFrames) load.frame();
    await Promise.all(members.map(({ instance }) => instance!.whenReady()));
  }
  return load;
}

export async function neverPlayed(stage: Stage, { urls: [url], count }: Crowd): Promise<Load> {
  const prefab = await stage.load(url);
  const instances = scatter(count).map((place) => {
    const instance = prefab.instantiate();
    instance.root.position.set(...place);
    return instance;
  });
  return { frame: () => stage.render(), alive: () => instances.reduce((sum, { alive }) => sum + alive, 0) };
}
