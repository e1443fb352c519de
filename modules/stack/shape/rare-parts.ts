/** What `rareShapeCode` downloads. */
export { onHollowBox } from './hollow-box';
export { feedSweep, unsnapped } from './sweep-modes';
