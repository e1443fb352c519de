import { validate } from '../../fields/validate';
import type { Rgba, Vector3 } from '../../fields/values';
import { vectorLike, type VectorLike } from '../../simulation/emit-params';
import type { Detail, Finish, SystemState } from '../../simulation/results';
import type { WorldInput } from '../../stack/world';
import type { EffectInstance, EngineTypes, MeshHandle, SystemHandle } from '../api';
import { type Layering, layeringSchemas } from '../layering';
import type { LiveInstance } from './live-instance';
import { findNamed } from './find-named';

function listen<Name extends 'finishListeners' | 'stopListeners'>(
  live: LiveInstance,
  name: Name,
  listener: LiveInstance[Name][number],
): () => void {
  const lists = live as Record<Name, readonly unknown[]>;
  if (!lists[name].includes(listener)) lists[name] = [...lists[name], listener];
  return () => void (lists[name] = lists[name].filter((other) => other !== listener));
}

/** What a game holds. It keeps no state, and gives no way to the simulation. */
export class InstanceHandle<Engine extends EngineTypes = EngineTypes> implements EffectInstance<Engine> {
  readonly #live: LiveInstance;

  constructor(live: LiveInstance) {
    this.#live = live;
  }

  get root(): Engine['root'] {
    return this.#live.root.node;
  }
  get systems(): readonly SystemHandle[] {
    return this.#live.systems;
  }
  get time(): number {
    return this.#live.simulation.time;
  }
  get playing(): boolean {
    return this.#live.simulation.playing;
  }
  get alive(): number {
    return this.#live.alive;
  }
  get notices(): readonly string[] {
    return this.#live.simulation.notices;
  }
  get culled(): boolean {
    return this.#live.view.isCulled;
  }
  get radius(): number {
    return this.#live.view.radius;
  }
  get distance(): number | undefined {
    return this.#live.distance;
  }
  set distance(value: number | undefined) {
    this.#live.distance = value;
  }
  get visible(): boolean {
    return this.#live.view.visible;
  }
  set visible(value: boolean) {
    this.#live.view.visible = value;
  }
  get tint(): Rgba {
    return this.#live.simulation.adjuster.values.tint;
  }
  set tint(value: Rgba) {
    this.#live.simulation.adjuster.set('tint', value);
  }
  get scale(): number {
    return this.#live.simulation.adjuster.values.scale;
  }
  set scale(value: number) {
    this.#live.simulation.adjuster.set('scale', value);
  }
  get rate(): number {
    return this.#live.simulation.adjuster.values.rate;
  }
  set rate(value: number) {
    this.#live.simulation.adjuster.set('rate', value);
  }
  get speed(): number {
    return this.#live.simulation.adjuster.values.speed;
  }
  set speed(value: number) {
    this.#live.simulation.adjuster.set('speed', value);
  }
  get layerMask(): number {
    return this.#live.view.bounds.layerMask;
  }
  set layerMask(value: number) {
    this.#layer('layerMask', value);
  }
  get renderingGroupId(): number {
    return this.#live.view.bounds.renderingGroupId;
  }
  set renderingGroupId(value: number) {
    this.#layer('renderingGroupId', value);
  }

  system(name: string): SystemHandle {
    return findNamed(this.#live.simulation.effect, 'system', this.systems, name);
  }
  mesh(name?: string): MeshHandle<Engine> {
    const { simulation, view } = this.#live;
    const found = findNamed(simulation.effect, 'mesh', simulation.effect.meshes, name);
    return view.meshes!.handleOf(found.name) as MeshHandle<Engine>;
  }
  play(): void {
    this.#live.undoStopAction();
    this.#live.simulation.play();
  }
  pause(): void {
    this.#live.simulation.pause();
  }
  stop(): void {
    this.#live.simulation.stop();
  }
  clear(): void {
    this.#live.simulation.clear();
  }
  restart(): void {
    this.#live.undoStopAction();
    this.#live.simulation.restart();
  }
  seek(seconds: number): void {
    this.#live.simulation.seek(seconds);
  }
  skip(seconds: number): void {
    this.#live.simulation.skip(seconds);
  }
  advance(seconds: number): void {
    this.#live.simulation.advance(seconds);
  }
  teleport(to?: VectorLike): void {
    if (to) this.#live.root.moveTo(validate<Vector3>(vectorLike, to, ['teleport']));
    this.#live.simulation.teleport();
  }
  setWorld(lists: WorldInput): void {
    this.#live.simulation.setWorld(lists);
  }
  read(detail?: Detail): Promise<SystemState[]> {
    return this.#live.simulation.read(detail);
  }
  onFinished(listener: (finish: Finish) => void): () => void {
    return listen(this.#live, 'finishListeners', listener);
  }
  onSystemStopped(listener: (system: SystemHandle) => void): () => void {
    return listen(this.#live, 'stopListeners', listener);
  }
  whenReady(): Promise<void> {
    return this.#live.whenReady();
  }
  dispose(): void {
    this.#live.root.dispose();
  }

  #layer(name: keyof Layering, value: number): void {
    this.#live.view.bounds[name] = validate<number>(layeringSchemas[name], value, [name]);
  }
}

export const handleOf = (live: LiveInstance): InstanceHandle =>
  (live.handle ??= new InstanceHandle(live)) as InstanceHandle;
