/** The main thread's time in Chromium on WebGL2, with draws counted and not made. */
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { withSpeedLimit } from '../workload';
import { battle, combat, firstSpawns, plainSystems, todaysBattle } from './common-loads';
import type { Crowd } from './crowds';
import { drivenEffect, tintedEffect } from './driven-effect';
import type { Call } from './player';
import { callOf, type Line, type Race, type Row } from './race';
import { importMix, unityFolder } from './unity-mix';

type Figures = Awaited<ReturnType<Race['play']>>[0];

const withReleased = (call: Call) => [{ call }, { call, kind: 'released' as const }];

function ownLines(own: Figures, most: Partial<Figures> = {}): Line[] {
  return [
    { name: 'Frame, ms', value: own.host, most: most.host },
    { name: 'Particles', value: own.alive },
    { name: 'Draws', value: own.draws, most: most.draws },
    { name: 'Garbage a frame, KB', value: own.kilobytes, most: most.kilobytes },
  ];
}

function against(name: string, own: Figures, other: Figures, least?: number): Line[] {
  return [
    { name: `${name}: frame, ms`, value: other.host },
    { name: `${name}: particles`, value: other.alive },
    { name: `${name}: draws`, value: other.draws },
    { name: `${name}: times Kunai's frame`, value: other.host / own.host, least },
  ];
}

async function unityMix(race: Race, seed: number): Promise<Line[]> {
  const urls = await importMix(race.files, seed, 10, race.flags.mix?.split(','));
  if (urls.length === 0) return (race.say(`Skipped: found no such prefabs in ${unityFolder}.`), []);
  race.say(`Mix ${seed}: ${urls.map((url) => basename(url, '.vfx')).join(', ')}`);
  const call = callOf('crowds', 'crowd', { urls, count: race.count(150), seed, radius: 2 });
  const [own, released] = await race.play(withReleased(call), { rounds: 7 });
  const lines = [...ownLines(own), ...against('Released', own, released, 3)];
  return lines.map((line) => ({ ...line, name: `Mix ${seed}. ${line.name}` }));
}

/** A character of another's making if it is there, else the project's own figure. */
function charactersOf(race: Race) {
  const path = race.flags.model ?? ['../shared/models/Mage.glb'].find(existsSync) ?? 'assets/models/figure.glb';
  const runners = { model: `${race.files.addFolder(dirname(resolve(path)))}/${basename(path)}`, count: race.count(10) };
  race.say(`${runners.count} of ${basename(path)}`);
  return { runners, burning: { ...runners, url: race.presets('burn')[0] } };
}

export const browserRows: Record<string, Row> = {
  battle: {
    title: 'The battle',
    async measure(race) {
      const [own, released] = await race.play(withReleased(battle(race, race.count(200), 'cpu')));
      return [...ownLines(own, { draws: 40, kilobytes: 50 }), ...against('Released', own, released, 6)];
    },
  },
  combat: {
    title: 'A battle of the combat presets',
    async measure(race) {
      const count = race.count(200);
      const [own, usual] = await race.play([{ call: combat(race, count) }, { call: battle(race, count, 'cpu') }]);
      return [
        ...ownLines(own, { draws: 40 }),
        { name: 'The battle: frame, ms', value: usual.host },
        { name: "Times the battle's frame", value: own.host / usual.host, most: 1.5 },
      ];
    },
  },
  today: {
    title: 'The battle, with its presets as they are today',
    async measure(race) {
      const [own] = await race.play([{ call: todaysBattle(race, race.count(200)) }]);
      return ownLines(own, { draws: 40, kilobytes: 50 });
    },
  },
  sparks: {
    title: 'Hit sparks',
    async measure(race) {
      const crowd = { urls: race.presets('hit-spark'), count: race.count(500), startFrames: 72 };
      const [own, released, peer] = await race.play([
        ...withReleased(callOf('crowds', 'crowd', crowd)),
        { call: callOf('quarksPeer', 'quarksCrowd', crowd), kind: 'peer' },
      ]);
      return [...ownLines(own), ...against('Released', own, released, 4), ...against('three.quarks', own, peer, 12)];
    },
  },
  moving: {
    title: 'Hit sparks that circle, as the instances of the battle do',
    async measure(race) {
      const crowd = { urls: race.presets('hit-spark'), count: race.count(500), startFrames: 72, radius: 2 };
      const [own, released] = await race.play(withReleased(callOf('crowds', 'crowd', crowd)));
      return [...ownLines(own), ...against('Released', own, released, 4)];
    },
  },
  three: {
    title: 'In three.js',
    async measure(race) {
      const sparks = { urls: race.presets('hit-spark'), count: race.count(500), startFrames: 72 };
      const [few, peer] = await race.play([
        { call: callOf('threeCrowd', 'threeCrowd', sparks) },
        { call: callOf('quarksPeer', 'quarksCrowd', sparks), kind: 'peer' },
      ]);
      const call = battle(race, race.count(200), 'cpu');
      const [own, inBabylon] = await race.play([
        { call: callOf('threeCrowd', 'threeCrowd', call[2] as Crowd) },
        { call },
      ]);
      const named = (load: string, lines: Line[]) => lines.map((line) => ({ ...line, name: `${load}. ${line.name}` }));
      return [
        ...named('Hit sparks', [...ownLines(few), ...against('three.quarks', few, peer, 10)]),
        ...named('The battle', [
          ...ownLines(own),
          { name: 'In Babylon.js: frame, ms', value: inBabylon.host },
          { name: 'Times its frame in Babylon.js', value: own.host / inBabylon.host, most: 1.25 },
        ]),
      ];
    },
  },
  imported: {
    title: 'Moving instances of imported Unity effects',
    async measure(race) {
      const { seed, mix } = race.flags;
      const lines = [];
      for (const each of seed || mix ? [Number(seed ?? 1)] : [1, 2, 3]) lines.push(...(await unityMix(race, each)));
      return lines;
    },
  },
  boxes: {
    title: 'Effects among 1,000 boxes',
    async measure(race) {
      const among = (effects: object) => callOf('scenery', 'amongBoxes', { ...(effects as Crowd), boxes: 1000 });
      const loads = {
        'One hit spark': { urls: race.presets('hit-spark'), count: 1 },
        'The battle': battle(race, race.count(200), 'cpu')[2],
      };
      const lines = [];
      for (const [name, effects] of Object.entries(loads)) {
        const contenders = [...withReleased(among(effects)), { call: among({ urls: [], count: 0 }) }];
        const [own, released, bare] = await race.play(contenders, { warmUp: 120, rounds: 7 });
        lines.push(
          { name: `${name}: draws of the boxes alone`, value: bare.draws },
          { name: `${name}: draws that it adds`, value: own.draws - bare.draws, most: 40 },
          { name: `${name}: frame of the boxes alone, ms`, value: bare.host },
          { name: `${name}: what it adds, ms`, value: own.host - bare.host },
          { name: `${name}: draws that it adds in the release`, value: released.draws - bare.draws },
          { name: `${name}: what it adds in the release, ms`, value: released.host - bare.host },
        );
      }
      return lines;
    },
  },
  spawn: {
    title: 'A pooled spawn',
    async measure(race) {
      const urls = race.presets('hit-spark', 'footstep-dust', 'pickup-sparkle', 'explosion', 'fireball');
      const call = callOf('trials', 'pooledSpawn', { urls, count: race.count(100) });
      const [own, released] = [await race.trial(call), await race.releasedTrial(call)];
      return Object.entries({ first: 'Just after preload', warm: 'Warm' }).flatMap(([key, name]) => {
        const [time, before = NaN] = [own, released].map((times) => times?.[key as keyof typeof own]);
        return [
          { name: `${name}: spawn, µs`, value: 1000 * time! },
          { name: `${name}: released, µs`, value: 1000 * before },
          { name: `${name}: times as fast`, value: before / time!, least: 10 },
        ];
      });
    },
  },
  prewarm: {
    title: 'A pooled spawn with prewarm',
    async measure(race) {
      const lines = [];
      for (const url of race.presets('portal', 'snow', 'downpour')) {
        const [call, name] = [callOf('trials', 'prewarm', { url }), basename(url, '.vfx')];
        const [own, released] = [await race.trial(call), await race.releasedTrial(call)];
        lines.push(
          { name: `${name}: playing frame, ms`, value: own.playing },
          { name: `${name}: what the worst frame adds, ms`, value: own.worst - own.playing, most: 4 },
          { name: `${name}: frames to play half a second`, value: own.frames },
          { name: `${name}: what it adds in the release, ms`, value: released && released.worst - released.playing },
        );
      }
      return lines;
    },
  },
  idle: {
    title: 'Instances that were never played',
    async measure(race) {
      const call = callOf('crowds', 'neverPlayed', { urls: race.presets('hit-spark'), count: race.count(2000) });
      const [own, released] = await race.play(withReleased(call), { warmUp: 120 });
      return [...ownLines(own, { host: 0.2 }), ...against('Released', own, released)];
    },
  },
  hidden: {
    title: 'Instances that loop behind the camera',
    async measure(race) {
      const crowd = { urls: race.presets('campfire'), count: race.count(2000), isBehindCamera: true };
      const [own, released] = await race.play(withReleased(callOf('crowds', 'crowd', crowd)), { rounds: 7 });
      return [...ownLines(own), ...against('Released', own, released, 5)];
    },
  },
  writes: {
    title: 'Writing a field of a live instance',
    async measure(race) {
      const call = callOf('trials', 'fieldWrites', { urls: race.presets('campfire'), count: race.count(20) });
      const [own, released] = [await race.trial(call), await race.releasedTrial(call)];
      return [
        { name: 'Write, µs', value: 1000 * own.call },
        { name: 'With what it adds to the frame, µs', value: 1000 * own.withFrame },
        { name: 'Released: write, µs', value: released && 1000 * released.call },
        { name: 'Released: with what it adds to the frame, µs', value: released && 1000 * released.withFrame },
        // The second figure is a difference of two times, so noise can put it below the first.
        { name: 'Times as fast', value: released && released.withFrame / Math.max(own.call, own.withFrame), least: 50 },
        { name: 'Instances that lost their bounds', value: own.unbounded, most: 0 },
      ];
    },
  },
  edits: {
    title: 'Other writes, with values that differ between instances',
    async measure(race) {
      const lines = [];
      for (const write of await race.trial(callOf('trials', 'listWrites', undefined))) {
        const crowd = { urls: race.presets('campfire'), count: race.count(20) };
        const { call, withFrame } = await race.trial(callOf('trials', 'otherWrite', { ...crowd, write }));
        lines.push(
          { name: `${write}, µs`, value: 1000 * call },
          { name: `${write}, with what it adds to the frame, µs`, value: 1000 * withFrame },
        );
      }
      return lines;
    },
  },
  parameters: {
    title: 'Instances with different parameter values, set in every frame',
    async measure(race) {
      const lines = [];
      for (const [name, effect] of Object.entries({ Particles: drivenEffect, Material: tintedEffect })) {
        const url = race.files.addFile(`${name}.vfx`, JSON.stringify(effect));
        const call = (differ: boolean) => callOf('driven', 'driven', { url, count: race.count(500), differ });
        const [own, alike] = await race.play([{ call: call(true) }, { call: call(false) }], { warmUp: 120 });
        const figures = [...ownLines(own, { draws: alike.draws }), ...against('All alike', own, alike)];
        lines.push(...figures.map((line) => ({ ...line, name: `${name}. ${line.name}` })));
      }
      return lines;
    },
  },
  burn: {
    title: 'Animated characters that burn',
    async measure(race) {
      const { runners, burning } = charactersOf(race);
      const [own, released, running] = await race.play(
        [
          ...withReleased(callOf('characters', 'characters', burning)),
          { call: callOf('characters', 'characters', runners) },
        ],
        { warmUp: 180, rounds: 7 },
      );
      return [
        ...ownLines(own),
        { name: 'Running alone: frame, ms', value: running.host },
        ...against('Released', own, released),
        {
          name: "What burning adds, as a share of the release's",
          value: (own.host - running.host) / (released.host - running.host),
          most: 0.25,
        },
      ];
    },
  },
  ignite: {
    title: 'Starting a burn, after preload and a rehearsal',
    async measure(race) {
      const { burning } = charactersOf(race);
      const call = (rehearses: boolean) => callOf('characters', 'startBurns', { ...burning, rehearses });
      const released = await race.releasedTrial(call(false));
      const [unrehearsed, own] = [await race.trial(call(false)), await race.trial(call(true))];
      return [
        { name: 'What the first adds to its worst frame, ms', value: own.first },
        { name: 'What a later one adds, ms', value: own.later },
        { name: 'Programs made', value: own.pipelines, most: 0 },
        { name: 'WebAssembly modules compiled', value: own.modules, most: 0 },
        { name: 'With no rehearsal: the first, ms', value: unrehearsed.first },
        { name: 'With no rehearsal: programs made', value: unrehearsed.pipelines },
        { name: 'Released: the first, ms', value: released?.first },
        { name: 'Released: a later one, ms', value: released?.later },
        { name: 'Released: programs made', value: released?.pipelines },
      ];
    },
  },
  large: {
    title: 'One large system, with uploads left out',
    async measure(race) {
      const particles = race.count(100_000);
      const peerCall = callOf('babylonPeer', 'babylonSystems', {
        count: 1,
        particles,
        backend: 'cpu',
        hasSpeedLimit: true,
      });
      const contenders = [
        ...withReleased(plainSystems(race, 1, particles, 'cpu', withSpeedLimit)),
        { call: peerCall, kind: 'peer' as const },
      ];
      const [own, released, peer] = await race.play(
        contenders.map((contender) => ({ ...contender, leavesOutUploads: true })),
        { warmUp: 400, frames: 20 },
      );
      return [...ownLines(own), ...against('Released', own, released), ...against('Babylon', own, peer, 40)];
    },
  },
  first: { title: 'First spawns on WebGL2', measure: (race) => firstSpawns(race, 'cpu', 'webgl2') },
};
