import { memoized } from '../../base/memoized';
import { expressionCode } from '../../compiler/binder';
import { type Blueprint, needsRetiming } from '../../compiler/blueprint';
import { boundParameterCode } from '../../compiler/bound-stack';
import { CompiledSystem } from '../../compiler/compiled-system';
import { Forecast } from '../../compiler/forecast/forecast';
import { linkedSystems } from '../../compiler/forecast/forecast-of';
import type { Parameter } from '../../fields/parameters';
import { holdsExpression } from '../../fields/values';
import { checkSystems } from '../../format/check';
import type { Effect, PlacedSystem, System } from '../../format/effect';
import { isWiredAlike, Wiring } from '../../format/wiring';
import { editedModules, type ModuleName } from '../../stack/stack';
import { isPlacedAlike, type PlacementOptions, placeSystems } from './placement';
import { hearsSignals } from './schedule';
import { SystemPlan } from './system-plan';

const plansOf = memoized<Effect['systems'], EffectPlan[]>(() => []);

/** An effect's systems, compiled once for all its instances. An edit makes another, which only `writeInPlace` changes. */
export class EffectPlan {
  /** Of a simulation that has been disposed of. */
  static readonly none = new EffectPlan([], 1, [], {});

  /** Depth first. */
  readonly systems: readonly SystemPlan[];
  readonly wiring: Wiring;
  readonly usesGpu: boolean;
  readonly prewarms: boolean;
  readonly hearsSignals: boolean;
  /** No emitter is further than this from the effect's origin. */
  readonly furthestEmitter: number;
  foreseen?: Forecast;
  /** Of an earlier plan, which holds for the systems that have not been edited since. */
  private readonly foreseenBefore: Forecast | undefined;

  /** Only what differs from `earlier` is worked out again. */
  private constructor(
    public all: readonly PlacedSystem[],
    readonly step: number,
    readonly parameters: readonly Parameter[],
    private readonly options: PlacementOptions,
    earlier?: EffectPlan,
  ) {
    this.foreseenBefore = earlier?.foreseen ?? earlier?.foreseenBefore;
    const old = earlier?.all.length === all.length ? earlier.systems : undefined;
    const keepsWiring = !!old && all.every((placed, i) => isWiredAlike(placed, old[i].placed));
    const wiring = (this.wiring = keepsWiring ? earlier!.wiring : new Wiring(all));
    const isUnedited = (i: number | undefined): boolean => i === undefined || all[i].system === old![i].system;
    const keepsSetting = keepsWiring && step === earlier!.step && parameters === earlier!.parameters;
    const compiled = all.map(({ system }, i) => {
      const children = wiring.links[i].subEmitters;
      const was = old?.[i].compiled;
      if (keepsSetting && isUnedited(i) && children.every(isUnedited)) return was!;
      const linked = children.map((child) => (child === undefined ? undefined : all[child].system));
      const blueprint: Blueprint = {
        system,
        linked,
        parameters:
          parameters.length > 0 ? boundParameterCode.code.parametersReadBy(system, linked, parameters) : parameters,
        isSubEmitter: wiring.sources[i].length > 0,
        isAimed: wiring.sources[i].some(
          ({ owner, entry }) => all[owner].system.subEmitters.subEmitters[entry].aim !== 'none',
        ),
        wideOverrides: false,
        meetsMovers: false,
        isRetimed: needsRetiming(system, step),
      };
      return new CompiledSystem(blueprint, was);
    });
    const staysPut = ({ program, blueprint }: CompiledSystem, i: number): boolean =>
      compiled[i] === old![i].compiled ||
      (program === old![i].program && isPlacedAlike(blueprint, old![i].compiled.blueprint));
    const placements =
      keepsWiring && compiled.every(staysPut)
        ? old.map(({ placement }) => placement)
        : placeSystems(
            compiled.map(({ blueprint }) => blueprint),
            wiring,
            options,
          );
    this.systems = all.map((placed, i) => {
      const was = old?.[i];
      if (was?.placed === placed && was.compiled === compiled[i] && was.placement === placements[i]) return was;
      return new SystemPlan(compiled[i], placed, placements[i], all[wiring.links[i].customSpace ?? -1], step, was);
    });
    this.usesGpu = placements.some(({ backend }) => backend === 'gpu');
    this.prewarms = this.systems.some(({ prewarms }) => prewarms);
    this.hearsSignals = all.some(
      ({ system }, i) => (system !== old?.[i].system || earlier!.hearsSignals) && hearsSignals(system),
    );
    this.furthestEmitter = this.systems.reduce(
      (far, { poseInEffect: { values } }) =>
        Math.max(far, Math.abs(values[0]) + Math.abs(values[1]) + Math.abs(values[2])),
      0,
    );
  }

  static of(effect: Effect, { backend, device }: PlacementOptions, earlier?: EffectPlan): EffectPlan {
    const plans = plansOf(effect.systems);
    const known = plans.find(
      ({ step, parameters, options }) =>
        step === effect.step &&
        parameters === effect.parameters &&
        options.backend === backend &&
        options.device === device,
    );
    if (known) return known;
    const all = linkedSystems(effect);
    // One for each back end of a side-by-side view is enough to keep.
    if (plans.unshift(new EffectPlan(all, effect.step, effect.parameters, { backend, device }, earlier)) > 3)
      plans.pop();
    return plans[0];
  }

  get forecast(): Forecast {
    return (this.foreseen ??=
      this.foreseenBefore?.after(this.all, this.wiring, this.step, true) ??
      new Forecast(this.all, this.wiring, this.step));
  }

  /** Says which GPU systems run on the CPU, and why. */
  get notices(): string[] {
    return this.systems.flatMap(({ placement }) => placement.notice ?? []);
  }

  /** With other modules in one system. Throws a `FieldError` if `effect` would then pass a limit. */
  with(index: number, system: System, effect: Effect): EffectPlan {
    const { system: before, path, ancestors } = this.all[index];
    const hasText = (name: ModuleName): boolean => name === 'script' || holdsExpression(system[name]);
    if (expressionCode.loaded && editedModules(system, before).some(hasText))
      system = expressionCode.loaded.linkSystem(system, path, this.parameters);
    const all = this.all.with(index, { system, path, ancestors });
    checkSystems(all, effect, this.all);
    return new EffectPlan(all, this.step, this.parameters, this.options, this);
  }
}
