import { BufferTarget, Output, Quality, VideoSample, VideoSampleSource, WebMOutputFormat } from 'mediabunny';
import type { ClipEncoder } from './clip-encoder';

/** Of VP9's 63. Sparks and dark gradients are the first things that a codec loses, so it is kept low. */
const quantizer = 10;

export async function webmEncoder(fps: number): Promise<ClipEncoder> {
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new VideoSampleSource({ codec: 'vp9', quality: new Quality({ quantizer }) });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  let count = 0;
  return {
    async add({ data, width, height }) {
      const timing = { timestamp: count++ / fps, duration: 1 / fps };
      const sample = new VideoSample(data, { format: 'RGBX', codedWidth: width, codedHeight: height, ...timing });
      await source.add(sample).finally(() => sample.close());
    },
    cancel: () => output.cancel(),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer!], { type: 'video/webm' });
    },
  };
}
