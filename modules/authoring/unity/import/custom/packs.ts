/** The shaders of popular effect packs, whose names alone would mislead. */
import { guessBlend } from '../custom-shader';
import { basicsByName } from './by-name';
import { Driven } from './driven';
import { channel, taken } from './layer-image';
import type { Motion } from './placement';
import type { ShaderReader } from './reader';

/** colour = main × noise × tint × emission. The mask only limits the flow and the glow, and does not shape the sprite. */
export const hovl: ShaderReader = {
  how: "as one of Hovl Studio's",
  recognizes: (properties) =>
    properties.vectors.includes('_SpeedMainTexUVNoiseZW') && !!basicsByName(properties).slot?.startsWith('_MainTex'),
  basics: basicsByName,
  async layers(material, slot) {
    const { properties, say } = material.around;
    const [u, v, ...noiseScroll] = properties.vector('_SpeedMainTexUVNoiseZW');
    const [flowU, flowV, stated] = properties.vector('_DistortionSpeedXYPowerZ');
    const isMasked = !!properties.reference('_Mask');
    const flow = await material.image('_Flow');
    // It takes flow × power from the coordinates, with no half for "still".
    const power = flow ? stated : 0;
    if (flow)
      await material.flow(flow, Driven.of(-power / (isMasked ? 4 : 2)), ['texture'], { scroll: [flowU, flowV] });
    if (isMasked && power !== 0) say('approximated', 'its flow is even, where its mask would vary it');
    if (isMasked && properties.number('_Usecenterglow')) say('left out', 'its centre glow');
    material.usedSlots.add('_Mask');
    const shift = isMasked ? undefined : [-power / 2, -power / 2];
    const sprite = await material.image(slot);
    if (sprite) material.set(material.placement(sprite, { scroll: [u, v], shift }, material.flows('texture')));
    const noise = await material.image('_Noise');
    if (noise) await material.detail(noise, 'multiply', { scroll: noiseScroll });
    const alpha = material.alpha * properties.number('_Opacity', 1);
    material.setLight(material.light, Driven.of(properties.number('_Emission', 1)), alpha);
    if (properties.number('_Usedepth')) material.fade('softDistance', properties.number('_Depthpower', 1));
  },
};

/** Its first custom number says how much shows, and bright texels show first. */
export const cartoonFx: ShaderReader = {
  how: "as one of Cartoon FX Remaster's",
  isComplete: true,
  recognizes: (properties) => properties.has('_UseDissolve', '_InvertDissolveTex', '_DissolveSmooth', '_UseSP'),
  basics: ({ file }) => ({ slot: '_MainTex', blend: guessBlend(file, '') }),
  async layers(material, slot) {
    const { properties, say } = material.around;
    const isOn = (toggle: string): boolean => properties.number(toggle) !== 0;
    const motionOf = (name: string): Motion => {
      const [u, v, ...tiling] = properties.vector(name, [0, 0, 1, 1]);
      return { scroll: [u, v], tiling };
    };
    const flow = isOn('_UseUVDistortion') && (await material.image('_DistortTex'));
    if (flow) {
      const strength = properties.number('_Distort', 0.1) / (isOn('_UVDistortionAdd') ? 1 : 2);
      await material.flow(flow, Driven.of(strength), ['texture', 'dissolve'], motionOf('_DistortScrolling'));
      if (!isOn('_UVDistortionAdd') || isOn('_FadeAlongU')) say('approximated', 'its UV distortion is an even flow');
    }
    const sprite = await material.image(slot);
    if (sprite && isOn('_SingleChannel')) await material.shapeFrom(sprite);
    if (sprite) material.set(material.placement(sprite, {}, material.flows('texture')));
    else if (properties.has('_GlowMin') || properties.has('_RingTopOffset'))
      say('approximated', 'the shape that its shader draws became the soft dot');
    const overlay = isOn('_CFXR_OVERLAYTEX') && (await material.image('_OverlayTex'));
    if (overlay) await material.detail(overlay, 'multiply', motionOf('_OverlayTex_Scroll'));

    const pattern = isOn('_UseDissolve') && (await material.image('_DissolveTex'));
    const shown = material.stream(4);
    if (pattern && material.around.streams.length > 0) {
      const recipe = taken(channel.red, (value) => (isOn('_InvertDissolveTex') ? 1 - value : value));
      const softness = 2 * properties.number('_DissolveSmooth', 0.1);
      const isSheet = material.around.system?.textureSheetAnimation.enabled;
      if (isSheet) say('approximated', "it erodes by the sprite's alpha, since its _DissolveTex has frames");
      await material.erode({
        pattern: isSheet ? 'alpha' : { image: pattern, recipe },
        amount: shown.inverse(),
        softness,
      });
    }
    if (!properties.has('_HdrBoost') || isOn('_HdrBoost'))
      material.setLight([1, 1, 1], Driven.of(properties.number('_HdrMultiply', 1) || 1));
    if (isOn('_UseSP')) material.fade('softDistance', properties.number('_SoftParticlesFadeDistanceFar', 1));
    if (isOn('_UseEF'))
      material.rim({ power: Driven.of(1 / (properties.number('_EdgeFadePow', 1) || 1)), alpha: 1, invert: true });
    if (isOn('_UseSecondColor')) say('left out', 'its second colour');
    if (isOn('_DoubleDissolve')) say('left out', 'its second dissolve');
    material.set({ lit: isOn('_UseLighting'), flipbookBlending: isOn('_UseFB') });
  },
};
