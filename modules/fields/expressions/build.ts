/** The two kinds of text: an expression, which gives a field's value, and a script, which writes a particle. */
import { float } from '../../../shaders/language/scalars';
import { RecentCache } from '../../base/recent-cache';
import type { Field } from '../fields';
import { refuse } from './expression-error';
import { GraphBuilder, type Scope } from './graph-builder';
import { between, type Interval } from './intervals';
import { parse, type Statement } from './parse';
import type { Parts } from './total-math';
import { numbersOf, typeOf } from './values';
import type { Site } from './variables';

/** A text is built once for each kernel that it has a part in. */
const trees = new RecentCache<Statement[]>(256);
const treeOf = (text: string): Statement[] => trees.get(text, () => parse(text));

export function siteOf({ sees, onHost, kind }: Field): Site {
  return sees ?? (!onHost ? 'particle' : kind === 'curve' ? 'system' : 'material');
}

export function buildScript(text: string, scope: Scope): GraphBuilder {
  const builder = new GraphBuilder(scope);
  builder.run(treeOf(text));
  return builder;
}

/** Of a number, or of a colour's red, green and blue. */
function boundsOf(field: Field): Interval {
  const { min = 0, max = 1 } = field as Partial<Interval>;
  return between(min, max);
}

/** One number for a curve field and four for a colour, within the field's bounds. */
export function buildExpression(text: string, field: Field, scope: Scope): { builder: GraphBuilder; parts: Parts } {
  const builder = new GraphBuilder(scope);
  const statements = treeOf(text);
  const last = statements.at(-1);
  builder.run(last?.kind === 'term' ? statements.slice(0, -1) : statements);
  if (last?.kind !== 'term') {
    const end = text.trimEnd().length;
    refuse({ from: end, to: end }, last ? 'expected the value of the field at the end.' : 'the expression is empty.');
  }
  const result = builder.argument(last.term);
  const isColor = field.kind !== 'curve';
  const given = numbersOf(result);
  if (isColor ? given.length < 3 : given.length > 1)
    refuse(
      result,
      `this field takes a ${isColor ? 'colour, as a vec3 or a vec4' : 'float'}; found a ${typeOf(given)}.`,
    );
  const all = given.length === 3 ? [...given, float(1)] : given;
  return {
    builder,
    parts: all.map((part, i) => builder.intervals.clamp(part, i < 3 ? boundsOf(field) : between(0, 1))),
  };
}
