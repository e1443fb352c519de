import { billboard } from './billboard';
import { defineRenderMode } from './render-mode';

/** For a system that shows only its trails or its lights, or only emits others. Its records are never filled. */
export const none = defineRenderMode({
  ...billboard,
  uses: [],
  isQuad: false,
  plane: undefined,
  geometry: () => undefined,
});
