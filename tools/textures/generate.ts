/** Writes `assets/textures/`: every texture, or those named on the command line. */
import { writeFileSync } from 'node:fs';
import { bolts } from './bolts';
import { celShapes } from './cel';
import { combatMarks } from './combat-marks';
import { maps, masks, noises } from './data';
import { fires } from './fires';
import { explosion, explosionGrey, flame, smoke } from './flipbooks';
import { galaxy } from './galaxy';
import { glow, hitLights, impact, ribbon, shaft, shockRing, spark, star, swirl } from './lights';
import { charcoal, debris, embers, scorch, snowflakes, splash, wisps } from './matter';
import { type Picture, toPng } from './picture';
import { runeCircle, runes } from './runes';
import { slashes } from './slashes';
import { weather } from './weather';

const pictures: Record<string, Picture> = {
  charcoal,
  debris,
  embers,
  explosion,
  'explosion-grey': explosionGrey,
  flame,
  galaxy,
  glow,
  'hit-lights': hitLights,
  impact,
  ribbon,
  'rune-circle': runeCircle,
  runes,
  scorch,
  shaft,
  'shock-ring': shockRing,
  smoke,
  snowflakes,
  spark,
  splash,
  star,
  swirl,
  wisps,
  ...bolts,
  ...celShapes,
  ...combatMarks,
  ...fires,
  ...maps,
  ...masks,
  ...noises,
  ...slashes,
  ...weather,
};

const all = Object.keys(pictures);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  if (!all.includes(name)) throw new Error(`There is no texture "${name}". There are: ${all.join(', ')}.`);
  const path = `assets/textures/${name}.png`;
  writeFileSync(path, toPng(pictures[name]));
  console.log(path);
}
