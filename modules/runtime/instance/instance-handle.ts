import { validate } from '../../fields/validate';
import { toggle } from '../../fields/schema';
import type { Rgba, Vector3, VectorLike } from '../../fields/values';
import type { Cue } from '../../format/signal-fields';
import type { Adjustments } from '../../simulation/adjustments';
import { vectorLike } from '../../simulation/emit-params';
import type { Detail, Finish, SystemState } from '../../simulation/results';
import type { WorldInput } from '../../stack/world';
import type { EffectInstance, EngineTypes, MeshHandle, ParameterOf, SystemHandle } from '../api';
import { type Layering, layeringSchemas } from '../layering';
import { findNamed } from './find-named';
import type { LiveLease } from './live-instance';

type ListName = 'finishListeners' | 'stopListeners' | 'cueListeners';

function listen<Name extends ListName>(lease: LiveLease, name: Name, listener: LiveLease[Name][number]): () => void {
  const lists: Record<ListName, readonly unknown[]> = lease;
  if (!lists[name].includes(listener)) lists[name] = [...lists[name], listener];
  return () => void (lists[name] = lists[name].filter((other) => other !== listener));
}

/** What a game holds. It gives no way to the simulation, and does nothing once its lease has ended. */
export class InstanceHandle<Engine extends EngineTypes = EngineTypes> implements EffectInstance<Engine> {
  readonly #lease: LiveLease;

  constructor(lease: LiveLease) {
    this.#lease = lease;
  }

  get spent(): boolean {
    return !this.#live;
  }
  get root(): Engine['root'] {
    return this.#lease.node;
  }
  get systems(): readonly SystemHandle[] {
    return this.#lease.systems;
  }
  get time(): number {
    return (this.#live?.simulation ?? this.#lease.last).time;
  }
  get playing(): boolean {
    return this.#live?.simulation.playing ?? false;
  }
  get alive(): number {
    return this.#live?.alive ?? 0;
  }
  get notices(): readonly string[] {
    return this.#lease.plan.notices;
  }
  get culled(): boolean {
    return this.#live?.view.isCulled ?? true;
  }
  get radius(): number {
    return this.#live?.view.radius ?? 0;
  }
  get distance(): number | undefined {
    return (this.#live ?? this.#lease.last).distance;
  }
  set distance(value: number | undefined) {
    if (this.#live) this.#live.distance = value;
  }
  get visible(): boolean {
    return (this.#live?.view ?? this.#lease.last).visible;
  }
  set visible(value: boolean) {
    if (this.#live) this.#live.view.visible = value;
  }
  get unscaledTime(): boolean {
    return (this.#live?.view ?? this.#lease.last).unscaledTime;
  }
  set unscaledTime(value: boolean) {
    if (this.#live) this.#live.view.unscaledTime = validate(toggle, value, ['unscaledTime']);
  }
  /** A copy, since spawns share the default. */
  get tint(): Rgba {
    return [...this.#adjustments.tint];
  }
  set tint(value: Rgba) {
    this.#live?.simulation.adjuster.set('tint', value);
  }
  get scale(): number {
    return this.#adjustments.scale;
  }
  set scale(value: number) {
    this.#live?.simulation.adjuster.set('scale', value);
  }
  get rate(): number {
    return this.#adjustments.rate;
  }
  set rate(value: number) {
    this.#live?.simulation.adjuster.set('rate', value);
  }
  get speed(): number {
    return this.#adjustments.speed;
  }
  set speed(value: number) {
    this.#live?.simulation.adjuster.set('speed', value);
  }
  get variant(): string | undefined {
    return this.#live?.simulation.frame.timeline.parameters?.variant;
  }
  set variant(name: string | undefined) {
    if (name !== this.variant) this.#live?.simulation.parametersWith(name!).setVariant(name);
  }
  get layerMask(): number {
    return (this.#live?.view.bounds ?? this.#lease.last).layerMask;
  }
  set layerMask(value: number) {
    this.#layer('layerMask', value);
  }
  get renderingGroupId(): number {
    return (this.#live?.view.bounds ?? this.#lease.last).renderingGroupId;
  }
  set renderingGroupId(value: number) {
    this.#layer('renderingGroupId', value);
  }

  set(name: string, value: unknown): void {
    this.#live?.simulation.setParameter(name, value);
  }
  get<Name extends string>(name: Name): ParameterOf<Engine, Name> {
    const value = this.#live?.simulation.parametersWith(name).get(name);
    return (value ?? this.#lease.effect.parameters.find((each) => each.name === name)?.default) as never;
  }
  system(name: string): SystemHandle {
    return findNamed(this.#lease.effect, 'system', this.systems, name);
  }
  mesh(name?: string): MeshHandle<Engine> {
    const { effect, instance } = this.#lease;
    const found = findNamed(effect, 'mesh', effect.meshes, name);
    // An instance with meshes never serves another lease.
    return instance.view.meshes!.handleOf(found.name) as MeshHandle<Engine>;
  }
  emitFrom(nodes: Engine['node'] | readonly Engine['node'][] | null, system?: string): this {
    this.#live?.emitFrom(nodes === null ? undefined : [nodes].flat(), system && this.system(system).name);
    return this;
  }
  play(): void {
    if (this.#lease.isOrphan) this.#live?.simulation.stop();
    else this.#live?.readyToPlay().play();
  }
  pause(): void {
    this.#live?.simulation.pause();
  }
  stop(): void {
    this.#live?.simulation.stop();
  }
  signal(name: string): void {
    if (!this.#lease.isOrphan) this.#live?.signal(name);
  }
  clear(): void {
    this.#live?.simulation.clear();
  }
  restart(): void {
    if (!this.#lease.isOrphan) this.#live?.readyToPlay().restart();
  }
  seek(seconds: number): void {
    if (!this.#lease.isOrphan) this.#live?.simulation.seek(seconds);
  }
  skip(seconds: number): void {
    this.#live?.simulation.skip(seconds);
  }
  advance(seconds: number): void {
    this.#live?.simulation.advance(seconds);
  }
  teleport(to?: VectorLike): void {
    if (to) this.#live?.root.moveTo(validate<Vector3>(vectorLike, to, ['teleport']));
    this.#live?.simulation.teleport();
  }
  setWorld(lists: WorldInput): void {
    this.#live?.simulation.setWorld(lists);
  }
  async read(detail?: Detail): Promise<SystemState[]> {
    return this.#live?.simulation.read(detail) ?? [];
  }
  onFinished(listener: (finish: Finish) => void): () => void {
    return listen(this.#lease, 'finishListeners', listener);
  }
  onSystemStopped(listener: (system: SystemHandle) => void): () => void {
    return listen(this.#lease, 'stopListeners', listener);
  }
  onCue(listener: (cue: Cue) => void): () => void {
    return listen(this.#lease, 'cueListeners', listener);
  }
  async whenReady(): Promise<void> {
    return this.#live?.whenReady();
  }
  dispose(): void {
    this.#live?.root.dispose();
  }

  get #live(): LiveLease['live'] {
    return this.#lease.live;
  }

  get #adjustments(): Adjustments {
    return this.#live?.simulation.adjuster.values ?? this.#lease.last.adjustments;
  }

  #layer(name: keyof Layering, value: number): void {
    if (this.#live) this.#live.view.bounds[name] = validate<number>(layeringSchemas[name], value, [name]);
  }
}
