import type { Kernel } from '../../../shaders/language/kernel';
import type { Settings } from '../../compiler/compiled-system';
import type { Stream } from '../executor';

/** What `Executor.run` was given. */
export interface Job {
  kernel: Kernel;
  settings: Settings;
  items: Stream | number;
  targets: readonly Stream[];
  lookups: readonly Stream[] | undefined;
  limit: number;
  stamp: number;
}
