import { editedNames } from '../base/edits';
import { collision } from './collision';
import { colorBySpeed } from './color-by-speed';
import { colorOverLifetime } from './color-over-lifetime';
import { customData } from './custom-data';
import { emission } from './emission';
import { emitAt } from './emit-at';
import { externalForces } from './external-forces';
import { forceOverLifetime } from './force-over-lifetime';
import { homing } from './homing';
import { inheritVelocity } from './inherit-velocity';
import { lifetimeByEmitterSpeed } from './lifetime-by-emitter-speed';
import { lights } from './lights';
import { limitVelocityOverLifetime } from './limit-velocity-over-lifetime';
import { main } from './main';
import { material } from './material';
import type { Module, Settings } from './module';
import { noise } from './noise';
import { renderer } from './renderer';
import { rotationBySpeed } from './rotation-by-speed';
import { rotationOverLifetime } from './rotation-over-lifetime';
import { shape } from './shape';
import { sizeBySpeed } from './size-by-speed';
import { sizeOverLifetime } from './size-over-lifetime';
import { subEmitters } from './sub-emitters';
import { textureSheetAnimation } from './texture-sheet-animation';
import { trailMaterial } from './trail-material';
import { trails } from './trails';
import { trigger } from './trigger';
import { velocityOverLifetime } from './velocity-over-lifetime';
import { script } from './script';

/** Every module, in the order in which they run within a stage, are saved and are shown. */
export const stack = {
  main,
  emission,
  shape,
  emitAt,
  velocityOverLifetime,
  limitVelocityOverLifetime,
  inheritVelocity,
  lifetimeByEmitterSpeed,
  forceOverLifetime,
  colorOverLifetime,
  colorBySpeed,
  sizeOverLifetime,
  sizeBySpeed,
  rotationOverLifetime,
  rotationBySpeed,
  externalForces,
  noise,
  script,
  collision,
  homing,
  trigger,
  subEmitters,
  textureSheetAnimation,
  lights,
  trails,
  customData,
  renderer,
  material,
  trailMaterial,
};

export type ModuleName = keyof typeof stack;
export type StackSettings = { readonly [Name in ModuleName]: Settings<(typeof stack)[Name]> };

export const moduleNames = Object.keys(stack) as ModuleName[];
export const stackEntries = Object.entries(stack) as [ModuleName, Module][];

/** Those that are not the very same objects. */
export const editedModules = (after: StackSettings, before: StackSettings): ModuleName[] =>
  editedNames(after, before).filter((name) => name in stack);
