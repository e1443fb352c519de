import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import { GifReader } from 'omggif';
import { expect, it } from 'vitest';
import { folderWith, whitePng } from '../../support/effect-files';
import { cliScript } from '../../support/environment';
import { Picture, square } from '../../support/pictures';
import { leaveOutOfQuickTier } from '../../support/tier';

const systems = [
  square({ main: { startSize: 0.4, startLifetime: 1, duration: 1, loop: false }, velocityOverLifetime: { x: 4 } }),
];
const effect = JSON.stringify({ format: 'kunai-vfx', version: 1, systems });
const cameras = [{ name: 'Front', position: [0, 0, -4], target: [0, 0, 0], fov: 90 }];
const at = folderWith({
  'game/fx.vfx': effect,
  'game/fx.preview.json': `\uFEFF${JSON.stringify({ cameras }, null, '\t').replaceAll('\n', '\r\n')}`,
  'game/nosy.vfx': effect,
  'game/nosy.preview.json': '{ "backdrop": "../private.png" }',
  'game/slip.vfx': effect,
  'game/slip.preview.json': '{\n  "levelScale": "big"\n}',
  'private.png': whitePng,
});

function kunai(command: string) {
  leaveOutOfQuickTier();
  return spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: at('game'), encoding: 'utf8' });
}

it('records a GIF whose frames are evenly apart, between steps too, through a saved camera', () => {
  const { stdout, stderr } = kunai(
    'record fx.vfx --out a.GIF --size 80x80 --raw --view front --fps 8 --start 0,25 --duration 0.5',
  );
  expect(stdout + stderr).toMatch(/^Wrote a.GIF: 4 frames, 0.5 s, 80×80, \d+ KB\n$/);
  const gif = new GifReader(readFileSync(at('game/a.GIF')));
  const canvas = new Uint8Array(4 * 80 * 80);
  const lefts = [0, 1, 2, 3].map((frame) => {
    gif.decodeAndBlitFrameRGBA(frame, canvas);
    return canvas.subarray(4 * 80 * 40).findIndex((level, i) => i % 4 === 0 && level > 128) / 4;
  });
  // 4 m/s is 5 pixels a frame, and a frame is 7.5 steps.
  expect(lefts.map((left) => left - lefts[0])).toEqual([0, 5, 10, 15]);
  expect(kunai('render fx.vfx --out a.png --size 80x80 --raw --view Front --time 0.25').stderr).toBe('');
  expect(new Picture(readFileSync(at('game/a.png'))).lit().x[0]).toBe(lefts[0]);
});

it('records all of an effect that ends as a WebM video', async () => {
  expect(kunai('record fx.vfx --out a.webm --size 33x21 --raw --fps 4 --api webgl2').stderr).toBe('');
  const input = new Input({ source: new BufferSource(readFileSync(at('game/a.webm'))), formats: ALL_FORMATS });
  const track = (await input.getPrimaryVideoTrack())!;
  const times: number[] = [];
  for await (const { timestamp } of new EncodedPacketSink(track).packets()) times.push(timestamp);
  expect([track.codec, track.codedWidth, track.codedHeight, times]).toEqual(['vp9', 33, 21, [0, 0.25, 0.5, 0.75, 1]]);
});

it.each([
  ['fx.vfx --out fx.vfx', 'Expected a name that ends in .gif or .webm.'],
  ['fx.vfx --out b.gif --fps 60', 'A GIF plays at most 50 frames a second'],
  ['fx.vfx --out b.gif --view Top', 'no saved camera is named "Top". It has "Front".'],
  ['fx.vfx --out b.gif --look night', 'Expected studio, daylight or no-hdr.'],
  ['fx.vfx --out b.gif --bone hand', '--animation and --bone need --character.'],
  ['slip.vfx --out b.gif', 'slip.preview.json:2:17: levelScale:'],
  ['nosy.vfx --out b.gif', 'private.png (Preview backdrop'],
])('refuses record %s', (options, message) => {
  const { status, stderr } = kunai(`record ${options}`);
  expect([status, existsSync(at('game/b.gif'))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

it('takes a backdrop that a flag names from anywhere, and never draws over it', () => {
  const { stderr } = kunai('render slip.vfx --no-setup --time 0 --backdrop ../private.png --out ../private.png');
  expect(stderr).toContain('the effect itself uses that file');
  expect(readFileSync(at('private.png'))).toEqual(whitePng);
});
