/**
 * A write that changes only numbers, made in the plan that an earlier write gave the instance. It leaves the state that
 * a new plan would, for far less work. Systems and their modules are still replaced, since caches go by their identity.
 */
import { edited } from '../base/edits';
import { isAlike } from '../base/is-alike';
import { structureOfField, type Writer } from '../compiler/binder';
import { type Blueprint, needsRetiming } from '../compiler/blueprint';
import { Settings } from '../compiler/compiled-system';
import { Envelope } from '../compiler/forecast/envelope';
import { Forecast } from '../compiler/forecast/forecast';
import { ParameterBlock } from '../compiler/parameter-block';
import type { Program } from '../compiler/program';
import { lookModules, styledModules } from '../compiler/styled-modules';
import type { Field } from '../fields/fields';
import { oklabCode } from '../fields/gradients';
import { isExpression } from '../fields/values';
import { checkBirths } from '../format/check';
import type { System } from '../format/effect';
import { addsNoReach } from '../stack/reach';
import { type ModuleName, stack, stackEntries } from '../stack/stack';
import type { Backlog } from './backlog';
import { blendsPerceptually } from './blends-perceptually';
import { CpuExecutor } from './cpu/cpu-executor';
import { heap } from './cpu/heap';
import { isLarge } from './draw-list';
import type { EditedEffect } from './edited-effect';
import type { FrameDriver } from './frame-driver';
import type { EffectPlan } from './plan/effect-plan';
import { feedsOf } from './plan/feeds';
import { scheduleOf } from './plan/schedule';
import type { SystemPlan, Variant } from './plan/system-plan';
import { SystemSimulation } from './system-simulation';

type Values = Record<string, unknown>;
type Writers = readonly Writer<Blueprint>[];

const colorKinds: readonly Field['kind'][] = ['color', 'gradient'];
/** Integers are left out, since they size streams, lights and sheets. */
const numericKinds: readonly Field['kind'][] = ['number', 'vector', 'range', 'curve', ...colorKinds];

/** What a field's numbers can change, as it and its module declare. A colour changes no place and no time. */
class NumericField {
  readonly isTimed: boolean;
  readonly changesBounds: boolean;
  readonly isOffAtZero: boolean;
  readonly isLook: boolean;
  private readonly writers = new WeakMap<Program, Writers>();

  constructor(
    readonly module: ModuleName,
    private readonly name: string,
    readonly declared: Field,
  ) {
    const { reach, lifetime, offAtZero } = stack[module];
    const isColor = colorKinds.includes(declared.kind);
    this.isTimed = !isColor && (!!lifetime || module === 'emission');
    this.changesBounds = !isColor && (!!lifetime || reach !== addsNoReach);
    this.isOffAtZero = !!offAtZero?.includes(name);
    this.isLook = lookModules.includes(module);
  }

  /** What writes it into a program's settings. */
  writersIn(program: Program, blueprint: Blueprint): Writers {
    let writers = this.writers.get(program);
    if (writers) return writers;
    const { system } = blueprint;
    const without = {
      ...blueprint,
      system: edited(system, this.module, edited(system[this.module], this.name, undefined)),
    };
    this.writers.set(program, (writers = program.stack.binder.writersOf(blueprint, without)));
    return writers;
  }
}

/** By module and name. A style, and what is known of a script, go by the identity of a module's settings. */
const numericFields = new Map(
  stackEntries.flatMap(([module, { fields }]) => {
    const all = Object.entries(fields);
    if (styledModules.includes(module) || all.some(([, { kind }]) => kind === 'script')) return [];
    const numeric = all.filter(([, { kind }]) => numericKinds.includes(kind));
    return [[module, new Map(numeric.map(([name, field]) => [name, new NumericField(module, name, field)]))] as const];
  }),
);

/** The words of one plan, which no other writes. */
class OwnSettings extends Settings {
  private readonly block = new ParameterBlock();

  constructor(
    ints: Int32Array,
    readonly owner: SystemPlan,
  ) {
    super(ints);
    this.block.ints = ints;
    this.block.floats = new Float32Array(ints.buffer);
  }

  write(writers: Writers, blueprint: Blueprint): void {
    for (let i = 0; i < writers.length; i++) writers[i].write(this.block, writers[i].pick(blueprint) as never);
    // The GPU's copy may yet serve jobs that wait.
    if (this.home === CpuExecutor.shared().shelf) heap.words.set(this.ints, this.offset);
    else this.home = undefined;
  }
}

const isTable = (writer: Writer<Blueprint>): boolean => writer.isTable;

function writeSettings(plan: SystemPlan, writers: Writers): void {
  const { compiled, settings } = plan;
  const hasTable = writers.some(isTable);
  let own = settings as OwnSettings;
  if (hasTable || own.owner !== plan) {
    const ints = hasTable ? plan.program.stack.binder.write(compiled.blueprint) : settings.ints.slice();
    own = plan.settings = plan.tuned = compiled.settings = new OwnSettings(ints, plan);
  }
  if (!hasTable) own.write(writers, compiled.blueprint);
}

function writeSystem(plan: SystemPlan, system: System, field: NumericField): void {
  const { compiled, program, variants } = plan;
  const earlier = compiled.blueprint;
  const blueprint = (compiled.blueprint = { ...earlier, system });
  plan.system = system;
  if (field.isTimed) plan.schedule = scheduleOf(system);
  for (let i = 0; i < plan.feeds.length; i++)
    if (plan.feeds[i].settings === earlier.system[field.module]) plan.feeds = feedsOf(program.stack, system);
  const writers = field.writersIn(program, blueprint);
  if (writers.length > 0) writeSettings(plan, writers);
  for (const variant in variants) writeSystem(variants[variant as Variant]!, system, field);
}

/** A parent's kernels read the emission and the clock of its sub-emitters. */
function writeLink(plan: SystemPlan, entry: number, child: System): void {
  const { compiled, program, variants } = plan;
  const earlier = compiled.blueprint;
  compiled.blueprint = { ...earlier, linked: earlier.linked.with(entry, child) };
  const writers = program.stack.binder.writersOf(compiled.blueprint, earlier);
  if (writers.length > 0) writeSettings(plan, writers);
  for (const variant in variants) writeLink(variants[variant as Variant]!, entry, child);
}

/** As `Forecast.after`, but the same one goes on if it covers the new numbers too. */
function covering(forecast: Forecast, { all, wiring, step }: EffectPlan, index: number, field: NumericField): Forecast {
  const { envelopes } = forecast;
  if (field.changesBounds) {
    const envelope = Envelope.of(all[index].system, step, envelopes[index], [field.module]);
    if (!envelope.equals(envelopes[index]))
      return new Forecast(all, wiring, step, forecast, envelopes.with(index, envelope));
  }
  forecast.all = all;
  forecast.counted = undefined;
  return forecast;
}

/** Whether the same kernels and styles serve both. */
function isShapedAlike(system: System, field: NumericField, value: unknown, was: unknown): boolean {
  if (field.isLook && isLarge(system)) return false;
  if (field.isOffAtZero && (value === 0) !== (was === 0)) return false;
  if (typeof value === 'number' ? typeof was === 'number' : Array.isArray(value) && Array.isArray(was)) return true;
  if (isExpression(value) || isExpression(was)) return false;
  const { declared } = field;
  if (declared.kind === 'gradient' && !oklabCode.loaded && blendsPerceptually(system)) return false;
  return !!declared.onHost || isAlike(structureOfField(declared, value), structureOfField(declared, was));
}

/** Says whether it could. Throws a `FieldError` if the effect would pass a limit, and then changes nothing. */
export function writeInPlace(
  effect: EditedEffect,
  frame: FrameDriver,
  backlog: Backlog,
  index: number,
  module: ModuleName,
  name: string,
  value: unknown,
): boolean {
  const field = numericFields.get(module)?.get(name);
  const { plan } = effect;
  const own = plan.systems[index];
  const { system: before, schedule } = own;
  // The write that made a system the instance's own did so for its parents too.
  if (!field || effect.held || backlog.isBehind || before === effect.givenPlan.systems[index].system) return false;

  const values: Values = { ...before[module] };
  const was = values[name];
  values[name] = value;
  const system = { ...before };
  (system as Values)[module] = values;
  if (!isShapedAlike(system, field, value, was)) return false;
  const { path, ancestors } = own.placed;
  if (field.isTimed) {
    if (needsRetiming(system, plan.step) !== own.compiled.blueprint.isRetimed) return false;
    checkBirths(system, plan.step * system.main.simulationSpeed, path);
  }

  frame.finishDozing();
  const { state } = frame;
  const { past, systems } = state;
  const { forecast } = past;
  plan.all = plan.all.with(index, (own.placed = { system, path, ancestors }));
  plan.foreseen = undefined;
  past.noteEdit(covering(forecast, plan, index, field));

  const sources = plan.wiring.sources[index];
  for (let i = -1; i < sources.length; i++) {
    const live = systems[i < 0 ? index : sources[i].owner];
    live.endRest();
    if (i < 0) writeSystem(own, system, field);
    else writeLink(plan.systems[sources[i].owner], sources[i].entry, system);
    live.adopt(live.plan, i < 0 && module === 'shape');
    live.hasStrayed = true;
  }
  SystemSimulation.changes++;
  // An origin follows an emitter only while that has births to come.
  if (own.schedule.lastBirth !== schedule.lastBirth) state.isDisplaced = true;
  state.timeline.isEdited = true;
  frame.timer?.reset();
  return true;
}
