import { Logger } from '@babylonjs/core/Misc/logger.js';

/** Drops Babylon's chatter while `action` runs. It goes to standard output, where the commands print JSON. */
export function quietly<Result>(action: () => Result): Result {
  const { Log } = Logger;
  Logger.Log = () => {};
  try {
    return action();
  } finally {
    Logger.Log = Log;
  }
}
