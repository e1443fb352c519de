/** What an effect and its game tell each other: signals come in, and cues go out. */
import { doc, editorOnly } from '../fields/editor-only';
import { data, list, number, text, toggle, type Values } from '../fields/fields';

export const signalFields = {
  signals: list(
    {
      name: text('signal', { help: doc('As in Start On, Stop On or the After of a cue.') }),
      time: number(1, { unit: doc('s'), min: 0, help: doc('From the start of the effect.') }),
      automatic: toggle(false, { help: doc('In a game too it comes at this time, unless the game has sent it.') }),
    },
    { maxLength: 64, help: doc('When the editor and the commands send each signal, in place of the game.') },
  ),
  cues: list(
    {
      name: text('cue', { help: doc('What `onCue` is told.') }),
      time: number(0, { unit: doc('s'), min: 0, help: doc('From the start of the effect, or from its signal.') }),
      after: text('', { help: doc('The signal to count from.') }),
      once: toggle(false, { help: doc('It does not come again with each loop.') }),
      loopsWith: text('', { help: doc('The system with whose loop it repeats. With none, the longest loop counts.') }),
      data: data({ help: doc('Any JSON, for the game. The editor previews `sound`, `volume` and `shake`.') }),
    },
    {
      maxLength: 64,
      following: editorOnly((last) => ({ ...last, time: last.time + 0.5 })),
      help: doc('Moments that a game hears of, for sound and camera shake.'),
    },
  ),
};

export type TimedSignal = Values<typeof signalFields>['signals'][number];
/** An entry of the effect's `cues`. Every listener gets the same object, so do not change it. */
export type Cue = Values<typeof signalFields>['cues'][number];
