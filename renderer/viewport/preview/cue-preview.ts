import { number } from '../../../modules/fields/fields';
import { isRecord } from '../../../modules/fields/schema';
import type { Cue } from '../../../modules/format/signal-fields';
import { Store } from '../../document/store';
import { clamp } from '../../ui/numbers';
import { playSound } from './cue-sounds';

/** The numbers in a cue's data that the editor previews. */
export const cueLevelFields = {
  volume: number(1, { min: 0, max: 1, help: 'Of the sound. It is saved in the data as "volume".' }),
  shake: number(0, { min: 0, max: 1, help: 'How hard the camera shakes. It is saved in the data as "shake".' }),
};

export interface CueEffects {
  readonly sound: string;
  readonly volume: number;
  readonly shake: number;
}

/** Data is the game's, so anything of another form is passed over. */
export function effectsOf({ data }: Cue): CueEffects {
  const { sound, volume, shake } = isRecord(data) ? data : ({} as Record<string, unknown>);
  const level = (value: unknown, usual: number): number => (typeof value === 'number' ? clamp(value, 0, 1) : usual);
  return { sound: typeof sound === 'string' ? sound : '', volume: level(volume, 1), shake: level(shake, 0) };
}

const jolts = 14;
/** Of the picture, at a shake of 1. */
const widestJolt = 0.025;

/** It dies away, and is enlarged by as much as it moves, so that no edge shows. */
function shakeOf(strength: number): Keyframe[] {
  return Array.from({ length: jolts + 1 }, (_, i) => {
    const size = i === 0 ? 0 : strength * widestJolt * (1 - i / jolts) ** 2;
    const [x, y] = [Math.cos(2.4 * i), Math.sin(2.4 * i)].map((part) => `${100 * size * part}%`);
    return { translate: `${x} ${y}`, scale: 1 + 2 * size };
  });
}

/** Plays each cue's sound and shakes the picture, as a game would. */
export class CuePreview extends Store {
  isOn = true;
  /** The user's own sounds, by file name, until the window closes. */
  readonly files = new Map<string, AudioBuffer>();
  private context: AudioContext | undefined;

  constructor(private readonly pictures: () => readonly Element[]) {
    super();
  }

  private get audio(): AudioContext {
    return (this.context ??= new AudioContext());
  }

  toggle(): void {
    this.isOn = !this.isOn;
    this.changed();
  }

  /** Rejects if it is no sound. */
  async addFile(file: File): Promise<void> {
    this.files.set(file.name, await this.audio.decodeAudioData(await file.arrayBuffer()));
    this.changed();
  }

  play(cue: Cue): void {
    const { sound, volume, shake } = effectsOf(cue);
    if (shake > 0) for (const picture of this.pictures()) picture.animate(shakeOf(shake), 350 + 350 * shake);
    if (sound === '') return;
    const { audio } = this;
    const [level, buffer] = [new GainNode(audio, { gain: volume }), this.files.get(sound)];
    level.connect(audio.destination);
    if (!buffer) return playSound(sound, level);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(level);
    source.start();
  }
}
