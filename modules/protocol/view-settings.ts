import { choice, defaultsOf, number, toggle, type Values } from '../fields/fields';

const inHdr = { look: ['studio', 'daylight'] };

/** How the stage shows an effect. None of it is saved with the effect, since a game brings its own scene. */
export const viewFields = {
  look: choice(['studio', 'daylight', 'noHDR'], {
    help: 'Studio and Daylight have bloom and tone mapping. No HDR is a new Babylon.js or three.js scene, where bright colours clip.',
  }),
  background: choice(['dark', 'light', 'checker'], {
    when: { look: ['studio'] },
    help: 'Judge an effect against more than one.',
  }),
  ground: toggle(true, { help: 'The floor hides what is under it. World collision meets it even while it is off.' }),
  hills: toggle(false, { help: 'Uneven ground, to judge decals and collisions against.' }),
  props: toggle(false, { help: 'A pillar, a crate and a ball, to judge intersections and lighting against.' }),
  figure: toggle(false, { help: 'A person of 1.8 m, to judge scale against.' }),
  bloom: number(1, { min: 0, max: 4, when: inHdr, help: 'How much light above 1 spreads.' }),
  exposure: number(0, { unit: 'EV', min: -8, max: 8, when: inHdr, help: 'Each step doubles the light.' }),
  toneMapping: choice(['neutral', 'none'], {
    when: inHdr,
    help: 'Neutral takes bright colours smoothly to white; none clips them.',
  }),
  overdraw: toggle(false, { help: 'Colour each pixel by how often particles shade it.' }),
};

/** The heading and tilt that a camera starts with, as Babylon's `alpha` and `beta`. */
export const defaultOrbit = [-Math.PI * 0.38, Math.PI * 0.41] as const;

export type ViewSettings = Values<typeof viewFields>;
export const defaultView = defaultsOf(viewFields);
