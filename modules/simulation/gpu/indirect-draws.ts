import { memoized } from '../../base/memoized';
import { usage } from './commands';

const renderAttachment = 0x10;
const format = 'rgba8unorm';
const code = `@vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn color() -> @location(0) vec4f { return vec4f(); }`;

/**
 * A stream is drawn indirectly. Dawn checks such draws with a pipeline of its own, which it compiles on the spot for a
 * device's first. This makes that draw, of nothing, so that no frame has to.
 */
export const prepareIndirectDraws = memoized(async (device: GPUDevice): Promise<void> => {
  const module = device.createShaderModule({ code });
  const pipeline = await device.createRenderPipelineAsync({
    label: 'kunai first indirect draw',
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const zeros = device.createBuffer({ size: 32, usage: usage.index | usage.indirect });
  const target = device.createTexture({ size: [1, 1], format, usage: renderAttachment });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'discard' }],
  });
  pass.setPipeline(pipeline);
  pass.setIndexBuffer(zeros, 'uint16');
  pass.drawIndexedIndirect(zeros, 0);
  pass.end();
  device.queue.submit([encoder.finish()]);
  zeros.destroy();
  target.destroy();
});
