import kunai from 'kunai-vfx/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [kunai()],
  build: { chunkSizeWarningLimit: Infinity },
});
