/** One entry of Sub Emitters, in the parent's kernels: it turns the parent's events into requests for births. */
import { evaluateCurve } from '../fields/curves';
import { mix } from '../../shaders/language/hash';
import { Struct, type Kernel } from '../../shaders/language/kernel';
import { reciprocal } from '../../shaders/language/math';
import { bool, type Bool, type Float, float, type Int, int } from '../../shaders/language/scalars';
import { broadcast, type Vec3, vec4 } from '../../shaders/language/vectors';
import { limits } from '../base/limits';
import type { System } from '../format/effect';
import { attribute, type Attribute } from '../stack/attribute';
import { emission } from '../stack/emission';
import { flagOf, hitPosition, hitShare } from '../stack/events';
import { hitNormal, hitTimes, triggerTimes } from '../stack/hit-details';
import { type Advanced, randomThisTick } from './advance';
import * as attributes from '../stack/attributes';
import type { ParticleState } from '../stack/attributes';
import { type BoundFields, expressionCode } from './binder';
import type { Blueprint } from './blueprint';
import { type BoundStack, hashOf, randomOf } from './bound-stack';
import { momentOf, type ParticleMoment } from './moment';
import type { Inheritance } from './origins';
import { type request, requestWords } from './requests';
import { due, type Due, type EmissionInputs, phaseOf, scheduleBirths } from './particle-emission';
import { parameters, slot } from '../stack/slots';
import { endPosition, endShare, moveLength, moveStart, type StepEvents } from './step-events';
import { isExpression } from '../fields/values';
import { main } from '../stack/main';
import type { FieldMoment } from '../stack/module';

type Entry = System['subEmitters']['subEmitters'][number];

/** The births that one particle asks for, with moments as shares of the step, and its path in the world. */
interface Asked {
  readonly when: Bool;
  readonly due: Due;
  readonly position: Vec3;
  readonly move: Vec3;
}

export class SubEmitterLink {
  readonly type: Entry['type'];
  /** Of its random values. A child that shares its parent's seed takes those of the link before. */
  private readonly name: string;
  private readonly emission: BoundFields;
  private readonly timing: { delay: Float; duration: Float; end: Float };
  /** In steps. It is not the particle's age, which a hit can set forward. */
  private readonly elapsed: Attribute<Float>;
  private readonly owed: Attribute<Float>;
  private readonly due: Attribute<Due>;

  constructor(
    private readonly stack: BoundStack,
    readonly index: number,
  ) {
    const child = (root: Blueprint): System => root.linked[index]!;
    this.type = stack.blueprint.system.subEmitters.subEmitters[index].type;
    this.name = `subEmitters.${index - Number(child(stack.blueprint).main.sharesSeed)}`;
    this.elapsed = attribute(`subEmitters.${index}.elapsed`, float(0));
    this.owed = attribute(`subEmitters.${index}.owed`, float(0));
    this.due = attribute(`subEmitters.${index}.due`, due);
    this.emission = stack.binder.module(emission.fields, (root) => child(root).emission);
    const timing = stack.binder.derived(
      3,
      (root) => child(root).main,
      ({ startDelay, duration, loop }) => [
        isExpression(startDelay) ? 0 : Math.max(0, evaluateCurve(startDelay, 0, 0.5)),
        duration,
        loop ? 1e30 : duration,
      ],
    );
    const { startDelay } = child(stack.blueprint).main;
    const delay = isExpression(startDelay)
      ? expressionCode.code.valueInKernel(
          startDelay.expression,
          main.fields.startDelay,
          this.momentAt(float(0), () => float(0.5)),
        )
      : timing.float(0);
    this.timing = { delay, duration: timing.float(1), end: timing.float(2) };
  }

  /** The events that it acts on. */
  get mask(): number {
    return this.type === 'manual' ? 0 : flagOf(this.type);
  }

  /** A birth link keeps a clock for each particle, so it has a part in every step. */
  afterStep(state: ParticleState, { events, steps }: Advanced): void {
    if (this.type !== 'birth') return;
    const before = state.get(this.elapsed);
    const after = before.add(steps.mul(events.get(endShare)));
    const age = state.get(attributes.age);
    const [from, to] = [before, after].map((elapsed) =>
      elapsed.mul(parameters.float(slot.stepSeconds)).sub(this.timing.delay),
    );
    const clock = { from, to, ...this.timing };
    const distance = events.get(endPosition).sub(events.get(moveStart)).length();
    const random = this.randomOfEvent(state, age.bits());
    const rateRandom = (stream: string): Float =>
      stream.startsWith('rate') ? randomThisTick(state, `${this.name}.${stream}`, age) : random(stream);
    const scheduled = scheduleBirths(
      this.emissionAt(phaseOf(clock), rateRandom),
      clock,
      distance,
      state.get(this.owed),
      random,
    );
    state.set(this.elapsed, after);
    state.set(this.owed, scheduled.owed);
    events.set(this.due, scheduled.due);
    events.signal('birth', scheduled.due.parts.burstCount.add(scheduled.due.parts.flowCount).greater(0));
  }

  /** It runs over the events, or for a manual link over the particles. */
  requestKernel(state: ParticleState, events: StepEvents | undefined): Kernel {
    const moment = momentOf(this.stack, state);
    const { properties, emitProbability, aim } = this.stack.inputsOf('subEmitters', state, moment.time)!.subEmitters[
      this.index
    ];
    // A particle has each age once, so that tells its events apart.
    const occasion = this.type === 'manual' ? parameters.int(slot.manualCall) : state.get(attributes.age).bits();
    const random = this.randomOfEvent(state, occasion);
    const asked = this.type === 'birth' ? this.askedOverStep(events!) : this.askedAtEvent(state, events, random);
    const chance = this.type === 'birth' ? randomOf(state, `${this.name}.chance`) : random('chance');

    const count = asked.due.parts.burstCount.add(asked.due.parts.flowCount).min(limits.birthsPerStep).toInt();
    const velocity = this.worldVelocity(moment);
    const meetsSurface = aim === 'normal' && this.type !== 'manual';
    const record: typeof request = new Struct({
      ...asked.due.parts,
      // Two hashes give 52 bits. The bit above them keeps these ids apart from counted ones.
      idLow: hashOf(state, `${this.name}.idLow`, mix(occasion)),
      idHigh: mix(hashOf(state, `${this.name}.idHigh`).xor(state.get(attributes.idHigh)).add(occasion))
        .and(0xfffff)
        .or(0x100000),
      parentKey: hashOf(state, 'subEmitters.parent'),
      loopPhase: properties.includes('duration') ? moment.time.life : asked.due.parts.loopPhase,
      position: asked.position,
      move: asked.move,
      velocity,
      aim: aim === 'motion' ? velocity.unit() : meetsSurface ? events!.get(hitNormal) : broadcast(0),
      inheritance: inheritanceFrom(moment, this.stack.spaces.emitter.scale, properties),
    });
    const values = [count.node, ...record.nodes()];
    while (values.length < requestWords) values.push(int(0).node);
    const when = asked.when.and(chance.less(emitProbability)).and(count.greater(0));
    return { name: 'request', appends: [{ mode: 'replace', layout: 'records', when, values }] };
  }

  private askedOverStep(events: StepEvents): Asked {
    const [length, inSpan] = [events.get(moveLength), events.get(this.due).parts];
    const span = length.mul(events.get(endShare));
    const inStep = (share: Float): Float => float(1).sub(length).add(share.min(1).mul(span));
    const move = events.get(endPosition).sub(events.get(moveStart)).mul(reciprocal(span));
    const moments = {
      burstMoment: inStep(inSpan.burstMoment),
      flowMoment: inStep(inSpan.flowMoment),
      flowSpacing: inSpan.flowSpacing.mul(span),
    };
    return {
      when: bool(true),
      due: new Struct({ ...inSpan, ...moments }),
      position: events.get(moveStart).add(move.mul(length)),
      move,
    };
  }

  private askedAtEvent(state: ParticleState, events: StepEvents | undefined, random: (stream: string) => Float): Asked {
    const [burst] = this.emissionAt(float(0), random).bursts;
    const size = burst?.count.overLoop().max(0).add(0.5).floor();
    const times =
      this.type === 'collision' || this.type === 'trigger'
        ? events!.get(this.type === 'collision' ? hitTimes : triggerTimes)
        : 1;
    const burstCount = burst ? random('burst').less(burst.probability).select(size.mul(times), float(0)) : float(0);
    const at = (when: Bool, burstMoment: Float, position: Vec3): Asked => ({
      when,
      due: new Struct({ ...due.parts, burstCount, burstMoment }),
      position,
      move: broadcast(0),
    });
    if (this.type === 'manual' || this.type === 'arrival')
      return at(
        this.type === 'manual' ? isChosen(state) : events!.has(this.mask),
        float(1),
        this.stack.spaces.pointToWorld(state.get(attributes.position)),
      );
    const [share, position] = this.type === 'collision' ? [hitShare, hitPosition] : [endShare, endPosition];
    const moment = float(1).sub(
      float(1)
        .sub(events!.get(share as Attribute<Float>))
        .mul(events!.get(moveLength)),
    );
    return at(events!.has(this.mask), moment, events!.get(position as Attribute<Vec3>));
  }

  /** With the motion of whatever the particle rides on. */
  private worldVelocity({ position, velocity }: ParticleMoment): Vec3 {
    const { spaces } = this.stack;
    const carried = spaces.pointToWorld(position).sub(spaces.at(float(0)).pointToWorld(position));
    return spaces.vectorToWorld(velocity).add(carried.mul(parameters.float(slot.stepsPerSecond)));
  }

  private randomOfEvent(state: ParticleState, occasion: Int): (stream: string) => Float {
    return (stream) => randomOf(state, `${this.name}.${stream}`, occasion);
  }

  private emissionAt(loopPhase: Float, random: (stream: string) => Float): EmissionInputs {
    return this.emission(this.momentAt(loopPhase, random)) as unknown as EmissionInputs;
  }

  private momentAt(loopPhase: Float, random: (stream: string) => Float): FieldMoment {
    return { random, loopPhase, life: loopPhase, spaces: this.stack.spaces, parameters: this.stack.parameters };
  }
}

function isChosen(state: ParticleState): Bool {
  const chosen = parameters.plus(slot.manualParticle);
  const matches = state
    .get(attributes.idLow)
    .equals(chosen.int(1))
    .and(state.get(attributes.idHigh).equals(chosen.int(2)));
  return chosen.int(0).equals(0).or(matches);
}

function inheritanceFrom(
  { look, rotation, time }: ParticleMoment,
  emitterScale: Vec3,
  properties: Entry['properties'],
): Inheritance {
  // The child's emitter has a scale of its own, so scaling a whole effect would otherwise count twice.
  const size = look.size.mul(emitterScale.map((scale) => reciprocal(scale.abs())));
  return new Struct({
    color: properties.includes('color') ? look.color : vec4(broadcast(1), 1),
    size: properties.includes('size') ? size : broadcast(1),
    rotation: properties.includes('rotation') ? rotation : broadcast(0),
    lifetime: properties.includes('lifetime') ? float(1).sub(time.life) : float(1),
  });
}
