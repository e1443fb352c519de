import { doc } from '../../fields/editor-only';
import { cameraFadeFormula } from '../../../shaders/particle/features/camera-fade';
import { number } from '../../fields/fields';
import { defineFeature } from './feature';

export const cameraFade = defineFeature({
  fields: {
    cameraFade: number(0, {
      unit: doc('m'),
      min: 0,
      help: doc("Fades a particle out over this depth from the camera's near plane. 0 is off."),
    }),
  },
  isOn: ({ cameraFade }) => cameraFade > 0,
  formula: cameraFadeFormula,
  values: ({ cameraFade }) => ({ distance: cameraFade }),
});
