/** Writes `assets/textures/`: every texture, or those named on the command line. */
import { writeFileSync } from 'node:fs';
import { explosion, flame, smoke } from './flipbooks';
import { galaxy } from './galaxy';
import { glow, hitLights, impact, ribbon, shaft, shockRing, spark, star, swirl } from './lights';
import { charcoal, debris, embers, scorch, snowflakes, splash, wisps } from './matter';
import { type Picture, toPng } from './picture';
import { runeCircle, runes } from './runes';

const pictures: Record<string, Picture> = {
  charcoal,
  debris,
  embers,
  explosion,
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
};

const all = Object.keys(pictures);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  if (!all.includes(name)) throw new Error(`There is no texture "${name}". There are: ${all.join(', ')}.`);
  const path = `assets/textures/${name}.png`;
  writeFileSync(path, toPng(pictures[name]));
  console.log(path);
}
