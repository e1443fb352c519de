import { describe, expect, it, vi } from 'vitest';
import { parseEffect } from '../../../modules/format/read';
import { cueNames, signalNames } from '../../../modules/format/signals';
import { serializeEffect } from '../../../modules/format/write';
import { backends, burstOf, effectOf, handlesOf, type Player, useSimulations } from '../../support/simulation';

const { create, play, device } = useSimulations();

const flash = (main: object = {}, more: object = {}) => ({
  main: { loop: false, duration: 0.5, startLifetime: 1, startSpeed: { min: 1, max: 2 }, ...main },
  emission: burstOf(5),
  ...more,
});
const stream = (main: object = {}, more: object = {}) => ({
  main: { duration: 2, startLifetime: 0.5, ...main },
  emission: { rateOverTime: 10 },
  ...more,
});
const born = async (player: Player) => (await player.read('counts')).map((system) => system.born);

function runAt(player: Player, fps: number, seconds: number) {
  for (let i = 0; i < Math.round(seconds * fps); i++) player.advance(1 / fps);
}

/** Each cue, as `name@step`. */
function listen(player: Player) {
  const heard: string[] = [];
  player.frame.onCue = ({ name }) => heard.push(`${name}@${player.steps}`);
  return heard;
}

describe.each(backends)('signals on the %s', (backend) => {
  it('bursts at 3.2 s when signalled at 3 s with a delay of 0.2, while the others carry on', async () => {
    const player = play(backend, [flash({ startOn: 'impact', startDelay: 0.2 }, { children: [flash()] }), stream()]);
    expect(await born(player.run(180))).toEqual([0, 0, 30]);
    player.signal('impact');
    expect(await born(player.run(12))).toEqual([0, 5, 32]);
    expect(await born(player.run(18))).toEqual([5, 5, 35]);
    expect((await player.particles())[0].age).toBeCloseTo(0.3, 5);
  });

  it('stops a system and its children, and starts a child that has the same signal', async () => {
    const children = [stream(), stream({ startOn: 'impact' })];
    const player = play(backend, [stream({ stopOn: 'impact' }, { children }), stream()]).run(60);
    player.signal('impact');
    expect(await born(player.run(120))).toEqual([10, 10, 20, 30]);
  });

  it('gives the particles of a plain play, whenever the signal comes', async () => {
    const plain = await play(backend, flash()).run(20).particles();
    for (const wait of [0, 77]) {
      const player = play(backend, flash({ startOn: 'go' })).run(wait);
      player.signal('go');
      expect(await player.run(20).particles()).toEqual(plain);
    }
  });

  it('replays signals in a seek', async () => {
    const player = play(backend, [flash({ startOn: 'go' }), stream({ stopOn: 'go' })], {}, { record: true }).run(45);
    player.signal('go');
    const state = await player.run(15).read();
    player.seek(0.5);
    expect(await born(player)).toEqual([0, 5]);
    player.seek(1);
    expect(await player.read()).toEqual(state);
  });

  it.each([30, 144])('fires a cue at 1.6 s once in each loop at %i fps, and never in a seek', (fps) => {
    const player = play(backend, stream(), { cues: [{ name: 'boom', time: 1.6 }] });
    const heard = listen(player);
    runAt(player, fps, 6);
    expect(heard).toEqual(['boom@97', 'boom@217', 'boom@337']);
    heard.length = 0;
    player.seek(1);
    player.seek(3.7);
    expect(heard).toEqual([]);
    runAt(player, fps, 2);
    expect(heard).toEqual(['boom@337']);
  });
});

describe('a system that waits', () => {
  it('keeps the effect from finishing, until its signal or a stop', () => {
    for (const end of [(player: Player) => player.signal('go'), (player: Player) => player.stop()]) {
      const player = play('cpu', [flash(), flash({ startOn: 'go' })]);
      const finished = (player.onFinished = vi.fn());
      player.run(600);
      expect(finished).not.toHaveBeenCalled();
      end(player);
      player.run(70);
      expect(finished).toHaveBeenCalledOnce();
    }
  });

  it('plays again at each signal, after the effect has finished too, and reports each stop', async () => {
    const player = play('cpu', [flash({ startOn: 'fire', stopOn: 'hold', stopAction: 'callback' })]);
    const [finished, stopped] = [(player.onFinished = vi.fn()), (player.onSystemStopped = vi.fn())];
    for (let shot = 0; shot < 3; shot++) {
      player.signal('fire');
      player.run(70).signal('hold');
      player.run(2);
    }
    expect(await born(player)).toEqual([15]);
    expect([finished, stopped].map(({ mock }) => mock.calls.length)).toEqual([3, 3]);
  });

  it('is prewarmed at its signal, and not before', async () => {
    const player = play('cpu', stream({ startOn: 'go', prewarm: true })).run(10);
    expect(player.alive).toBe(0);
    player.signal('go');
    expect(await player.particles()).toEqual(await play('cpu', stream({ prewarm: true })).particles());
  });

  it('starts when a write takes its signal away, and waits again at the next play when it is given one', async () => {
    const player = play('cpu', flash({ startOn: 'go' }, { children: [flash()] })).run(10);
    handlesOf(player)[0].main.startOn = '';
    expect(await born(player.run(1))).toEqual([5, 5]);
    handlesOf(player)[0].main.startOn = 'other';
    player.play();
    expect(await born(player.run(5))).toEqual([5, 5]);
    player.signal('other');
    expect(await born(player.run(1))).toEqual([10, 10]);
  });

  it('refuses a signal that the effect lacks', () => {
    expect(() => create('cpu', flash({ startOn: 'impact' })).signal('Impact')).toThrow(
      'The effect "Effect" has no signal "Impact". It has "impact".',
    );
  });
});

describe('an automatic signal', () => {
  const systems = [flash({ startOn: 'go' }), stream({ stopOn: 'go' })];
  const top = { signals: [{ name: 'go', time: 1, automatic: true }] };

  it('comes at its time in a play, a seek and a skip, as the same signal from a game would', async () => {
    const byGame = play('cpu', systems).run(60);
    byGame.signal('go');
    const expected = await byGame.run(18).read();
    expect(await play('cpu', systems, top, { isInGame: true }).run(78).read()).toEqual(expected);
    const sought = create('cpu', systems, top);
    sought.seek(1.3);
    expect(await sought.read()).toEqual(expected);
    const skipped = play('cpu', [flash({ startOn: 'go', startDelay: 0.25 })], top);
    skipped.skip(1.2);
    expect([await born(skipped.run(3)), await born(skipped.run(1))]).toEqual([[0], [5]]);
  });

  it('does not come once the game has sent it, nor if it is only for the editor', async () => {
    const early = play('cpu', systems, top).run(30);
    early.signal('go');
    expect(await born(early.run(90))).toEqual([5, 5]);
    const listed = { signals: [{ name: 'go', time: 1 }] };
    expect(await born(play('cpu', systems, listed, { isInGame: true }).run(120))).toEqual([0, 20]);
    expect(await born(play('cpu', systems, listed).run(120))).toEqual([5, 10]);
  });
});

describe('cues', () => {
  it('count from their signal, and repeat only while the loop that it started runs', () => {
    const cues = [
      { name: 'pulse', time: 0.5, after: 'charge' },
      { name: 'begin', after: 'charge', once: true },
      { name: 'boom', time: 0.1, after: 'impact' },
    ];
    const player = play('cpu', stream({ duration: 2, simulationSpeed: 2, startOn: 'charge', stopOn: 'impact' }), {
      cues,
    });
    const heard = listen(player);
    player.run(60).signal('charge');
    player.run(120).signal('impact');
    player.run(300);
    expect(heard).toEqual(['begin@61', 'pulse@91', 'pulse@151', 'boom@187']);
  });

  it('keep an effect playing until the last has come, unless it is stopped', () => {
    const [left, stopped] = [0, 1].map(() => play('cpu', flash(), { cues: [{ name: 'echo', time: 2 }] }));
    const heard = [left, stopped].map(listen);
    stopped.stop();
    expect([left.run(120).playing, stopped.run(120).playing]).toEqual([true, false]);
    expect([left.run(1).playing, stopped.run(1).playing]).toEqual([false, false]);
    expect(heard).toEqual([['echo@121'], []]);
  });

  it('are saved with their data, which is refused past its size', () => {
    const cues = [{ name: 'boom', after: 'hit', data: { 'a "b"': [1, { c: null }], shake: 0.5 } }];
    const effect = effectOf(flash({ startOn: 'go' }), { cues });
    expect(parseEffect(serializeEffect(effect), 'a.vfx')).toEqual(effect);
    expect([signalNames(effect), cueNames(effect)]).toEqual([['go', 'hit'], ['boom']]);
    expect(() => effectOf([], { cues: [{ data: 'x'.repeat(2000) }] })).toThrow(
      /cues\[0\]\.data.*up to 1024 characters/,
    );
  });
});

it('replays signals after a lost device', async () => {
  const systems = [flash({ startOn: 'go' }), stream({ stopOn: 'end' })];
  const top = {
    signals: [{ name: 'end', time: 5.2, automatic: true }],
    cues: [{ name: 'late', time: 0.6, after: 'go' }],
  };
  const [kept, lost] = backends.map((backend) => play(backend, systems, top, { device: device() }));
  const heard = [kept, lost].map(listen);
  for (const player of [kept, lost]) player.run(300).signal('go');
  for (const player of [kept, lost]) player.run(20);
  lost.takeDevice(undefined);
  for (const index of [0, 1]) expect(await lost.particles(index)).toEqual(await kept.particles(index));
  for (const player of [kept, lost]) player.run(60);
  expect(heard).toEqual([['late@337'], ['late@337']]);
});
