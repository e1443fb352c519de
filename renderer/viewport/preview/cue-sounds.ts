/** Stand-ins for a game's sounds, made on the spot. */

interface Layer {
  /** Noise goes through a band of this pitch. */
  readonly wave: OscillatorType | 'noise';
  /** Hertz at its start and its end. */
  readonly pitch: readonly [number, number];
  /** Seconds. */
  readonly delay?: number;
  readonly rise: number;
  readonly fall: number;
  readonly gain: number;
}

const sounds: Record<string, readonly Layer[]> = {
  click: [{ wave: 'triangle', pitch: [1400, 900], rise: 0.002, fall: 0.06, gain: 0.4 }],
  hit: [
    { wave: 'sine', pitch: [220, 60], rise: 0.002, fall: 0.2, gain: 0.6 },
    { wave: 'noise', pitch: [2500, 600], rise: 0.002, fall: 0.12, gain: 0.6 },
  ],
  boom: [
    { wave: 'sine', pitch: [110, 28], rise: 0.005, fall: 1.1, gain: 0.6 },
    { wave: 'noise', pitch: [900, 60], rise: 0.005, fall: 1.4, gain: 1 },
  ],
  whoosh: [{ wave: 'noise', pitch: [400, 2400], rise: 0.16, fall: 0.3, gain: 0.8 }],
  charge: [
    { wave: 'sawtooth', pitch: [70, 420], rise: 0.9, fall: 0.15, gain: 0.12 },
    { wave: 'noise', pitch: [200, 3000], rise: 0.9, fall: 0.15, gain: 0.3 },
  ],
  zap: [{ wave: 'sawtooth', pitch: [2200, 120], rise: 0.002, fall: 0.25, gain: 0.25 }],
  chime: [
    { wave: 'sine', pitch: [988, 988], rise: 0.003, fall: 0.15, gain: 0.3 },
    { wave: 'sine', pitch: [1319, 1319], delay: 0.07, rise: 0.003, fall: 0.6, gain: 0.3 },
  ],
};

export const soundNames = Object.keys(sounds);

function sourceOf(
  audio: BaseAudioContext,
  { wave, rise, fall }: Layer,
): { source: AudioScheduledSourceNode; output: AudioNode; frequency: AudioParam } {
  if (wave !== 'noise') {
    const tone = new OscillatorNode(audio, { type: wave });
    return { source: tone, output: tone, frequency: tone.frequency };
  }
  const buffer = audio.createBuffer(1, Math.ceil((rise + fall) * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  const [source, band] = [
    new AudioBufferSourceNode(audio, { buffer }),
    new BiquadFilterNode(audio, { type: 'bandpass' }),
  ];
  return { source, output: source.connect(band), frequency: band.frequency };
}

/** A name that is none of them gives a click, which still marks the moment. */
export function playSound(name: string, into: AudioNode): void {
  const audio = into.context;
  for (const layer of Object.hasOwn(sounds, name) ? sounds[name] : sounds.click) {
    const start = audio.currentTime + (layer.delay ?? 0);
    const [peak, end] = [start + layer.rise, start + layer.rise + layer.fall];
    const { source, output, frequency } = sourceOf(audio, layer);
    const level = new GainNode(audio, { gain: 0 });
    frequency.setValueAtTime(layer.pitch[0], start).exponentialRampToValueAtTime(layer.pitch[1], end);
    level.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(layer.gain, peak)
      .exponentialRampToValueAtTime(1e-3, end);
    output.connect(level).connect(into);
    source.start(start);
    source.stop(end);
  }
}
