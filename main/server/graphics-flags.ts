import { existsSync, readdirSync } from 'node:fs';

/** These permit SwiftShader where no GPU works, and leave a working GPU in use. */
const softwareFallbackFlags = ['--enable-unsafe-webgpu', '--enable-unsafe-swiftshader'];

/**
 * On Linux, permitting software WebGPU could pick it over a GPU that can draw only WebGL2. And a blocklisted driver,
 * as in a virtual machine, is still faster than SwiftShader.
 */
const linuxGpuFlags = ['--enable-unsafe-swiftshader', '--ignore-gpu-blocklist'];

/** These force WebGL2 and WebGPU onto SwiftShader, even beside a GPU. */
export const softwareRenderingFlags: string[] = [
  ...softwareFallbackFlags,
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  // The page itself is painted faster by Chromium's own software, which has no shaders to compile.
  '--disable-gpu-rasterization',
  // A million particles take so long in software that Chromium would end its GPU process as hung.
  '--disable-gpu-watchdog',
];

/** Linux reaches a GPU through a DRM render node, NVIDIA's own device, or the one that WSL provides. */
function hasGpuDevice(devices: string): boolean {
  const drmNodes = existsSync(`${devices}/dri`) ? readdirSync(`${devices}/dri`) : [];
  return (
    drmNodes.some((name) => name.startsWith('renderD')) ||
    ['nvidiactl', 'dxg'].some((name) => existsSync(`${devices}/${name}`))
  );
}

/** For work that needs WebGPU and draws nothing. On Linux, Chromium offers it on most GPUs only when told to. */
export function computeFlags(): string[] {
  const flags = graphicsFlags();
  return flags === linuxGpuFlags ? [...flags, '--enable-unsafe-webgpu', '--enable-features=Vulkan'] : flags;
}

/** Chromium's flags for this machine. They are fixed before it starts, so it cannot be asked what it found. */
export function graphicsFlags(platform: NodeJS.Platform = process.platform, devices = '/dev'): string[] {
  if (platform !== 'linux') return softwareFallbackFlags;
  return hasGpuDevice(devices) ? linuxGpuFlags : softwareRenderingFlags;
}
