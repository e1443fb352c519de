import type { Bool } from '../language/scalars';
import { vertexIndex } from '../language/shader/inputs';

/** Of a geometry that holds each vertex twice in a row. */
export const isSecondCopy = (): Bool => vertexIndex().and(1).greater(0);
