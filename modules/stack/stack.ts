import { colorOverLifetime } from './color-over-lifetime';
import { emission } from './emission';
import { main } from './main';
import { material } from './material';
import type { Module, Settings } from './module';
import { renderer } from './renderer';
import { shape } from './shape';
import { sizeOverLifetime } from './size-over-lifetime';

/** Every module, in the order in which they run, are saved and are shown. */
export const stack = {
  main,
  emission,
  shape,
  colorOverLifetime,
  sizeOverLifetime,
  renderer,
  material,
};

export type ModuleName = keyof typeof stack;
export type StackSettings = { readonly [Name in ModuleName]: Settings<(typeof stack)[Name]> };

export const stackEntries = Object.entries(stack) as [ModuleName, Module][];
