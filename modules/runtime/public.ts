/** What every engine's entry exports. */
export { createHeightField } from './late-height-fields';
export type { HeightGrid } from './height-fields';
export type { HeightField } from '../stack/height-field';
export type { ColorLike, Gradient, MinMaxCurve, MinMaxGradient, Rgba, Vector3, VectorLike } from '../fields/values';
export type { Parameter, Variant } from '../fields/parameters';
export type { EffectNames, EffectSource, ImportedEffect, SystemHandle } from './api';
export type { Backend, BackendChoice, Effect } from '../format/effect';
export type { Cue } from '../format/signal-fields';
export { EffectError } from '../base/effect-error';
export type { EmitParams } from '../simulation/emit-params';
export type { ParticleEvent } from '../compiler/reports';
export type { WorldInput } from '../stack/world';
export type { ParticleSnapshot } from '../compiler/inspect';
export type { EventReport, Finish, SystemState } from '../simulation/results';
export { loadExpressions } from '../simulation/needed-code';
