import { dequal } from 'dequal';
import type { PropertyDeclaration } from 'lit';

/** Paths are built afresh at each render, which alone is no reason to draw a row again. */
export const pathProperty: PropertyDeclaration = { attribute: false, hasChanged: (next, old) => !dequal(next, old) };

/** So are the lists of what the other selected systems hold. */
export const peersProperty = pathProperty;
