import { dequal } from 'dequal';
import type { Path } from '../../../modules/fields/validate';
import { Store } from '../../document/store';
import type { Part } from './parts';
import type { Tool } from './tool-handles';

/** Which gizmos are on show. None of it is saved. */
export class Gizmos extends Store {
  shown = true;
  tool: Tool = 'move';
  private picked: Path | undefined;

  toggle(): void {
    this.shown = !this.shown;
    this.changed();
  }

  setTool(tool: Tool): void {
    this.tool = tool;
    this.shown = true;
    this.changed();
  }

  pick({ path }: Part): void {
    this.picked = path;
    this.changed();
  }

  /** The part that the tool works on: the picked one while it is among these, or else the transform. */
  activeAmong(parts: readonly Part[]): Part | undefined {
    return parts.find(({ path }) => dequal(path, this.picked)) ?? parts.at(0);
  }
}
