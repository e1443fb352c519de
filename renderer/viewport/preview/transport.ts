import type { EffectDocument } from '../../document/effect-document';
import { clamp } from '../../ui/numbers';
import type { FrameLoop } from './frame-loop';
import type { Playback } from './playback';
import type { Requests } from './requests';
import type { Seed } from './seed';
import { type LoopRange, longestPreview, previewEnd, rulerSeconds, soundRange } from './timing';

/** Play, pause and seek, and the span of time that is played. */
export class Transport {
  playing = true;
  /** Effect seconds for each second of the wall clock. */
  speed = 1;
  private range: LoopRange | undefined;

  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
    private readonly playback: Playback,
    private readonly seed: Seed,
  ) {}

  get time(): number {
    return this.loop.pending?.seek ?? this.playback.time;
  }

  /** Counts seeks, restarts and bursts. */
  get jumps(): number {
    return this.loop.jumps;
  }

  /** The picture is from before the last of them. */
  get isJumping(): boolean {
    return this.loop.jumps !== this.loop.jumpsShown;
  }

  /** The share of the asked speed that the machine keeps up. */
  get pace(): number {
    return this.playback.pacer.pace;
  }

  get rulerSeconds(): number {
    return rulerSeconds(this.document.expanded, Math.max(this.playback.furthest, this.time, this.range?.end ?? 0));
  }

  /** Playing stays within it; seeking may leave it. Setting it puts the ends in order, at least a step apart. */
  get loopRange(): LoopRange | undefined {
    return this.range;
  }

  set loopRange(range: LoopRange | undefined) {
    this.range = range && soundRange(range, this.document.effect.step);
    this.loop.notify();
  }

  togglePlaying(): void {
    this.playing = !this.playing;
    this.loop.request();
  }

  pause(): void {
    if (this.playing) this.togglePlaying();
  }

  restart(): void {
    this.playing = true;
    this.seed.restarted();
    this.loop.request({ restart: true, seek: 0, bursts: [] });
  }

  stop(): void {
    this.playing = false;
    this.loop.request({ restart: true, seek: 0, bursts: [] });
  }

  seek(seconds: number): void {
    this.playing = false;
    this.loop.request({ seek: clamp(seconds, 0, longestPreview) });
  }

  /** With the effect replayed as it now is, if it has been edited. */
  playFrom(seconds: number): void {
    this.playing = true;
    this.loop.request({ seek: seconds });
  }

  stepBy(steps: number): void {
    this.seek(this.time + steps * this.document.effect.step);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.loop.notify();
  }

  /** For another effect. */
  reset(): void {
    this.playing = true;
    this.range = undefined;
  }

  /** How the next frame moves the clock. Playing that has run out of the loop range or the effect wraps around. */
  cue(requests: Requests): Requests & { speed: number; end: number } {
    const { range, playing } = this;
    const effect = this.document.expanded;
    const end = range?.end ?? previewEnd(effect);
    const time = requests.seek ?? this.playback.time;
    const cue = { ...requests, end, speed: playing ? this.speed : 0 };
    const isOutside = time > end - effect.step / 2 || time < (range?.start ?? 0) - effect.step;
    if (!playing || !isOutside) return cue;
    if (range) return { ...cue, seek: range.start };
    this.seed.restarted();
    return { ...cue, restart: true, seek: 0 };
  }
}
