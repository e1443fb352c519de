/** Reads the plain fields of every module, by the table. */
import { dequal } from 'dequal';
import { type AnyValues, applies, defaultsOf, type Field, type Fields, titleCase } from '../../../fields/fields';
import { isRecord } from '../../../fields/schema';
import { ramp } from '../../../fields/values';
import { bareSystem, type System } from '../../../format/effect';
import { EffectError } from '../../../base/effect-error';
import type { Module } from '../../../stack/module';
import { stack } from '../../../stack/stack';
import { type Changed, readCurve, within } from '../format/curves';
import { readGradient } from '../format/gradients';
import { fullPath, moduleTable, rowsOf } from '../format/module-table';
import { at, numberAt, type Raw, toNumber } from '../format/raw';
import { type Say, sayNothing } from '../../../base/report';
import type { Layout, Row } from '../../../stack/unity-layout';

function readField(raw: unknown, field: Field, row: Row, changed: Changed): unknown {
  const number = (): number => toNumber(raw, 'value');
  switch (field.kind) {
    case 'curve':
      return readCurve(raw, row.scale ?? 1, field, changed);
    case 'gradient':
      return readGradient(raw, changed);
    case 'number':
      return within(number(), field, changed);
    case 'integer':
      return within(Math.round(number()), field, changed);
    case 'toggle':
      return number() !== 0;
    case 'vector':
    case 'range':
      return field.default.map((part, i) => within(numberAt(raw, 'xyz'[i], part), field, changed));
    case 'flags':
      return field.options.filter((_, bit) => (number() >> bit) & 1);
    case 'choice': {
      const option = (row.options ?? field.options)[number()];
      if (!option || row.nearest?.[number()])
        changed(`${row.nearest?.[number()] ?? `option ${number()}`} became ${titleCase(option ?? field.default)}`);
      return option ?? field.default;
    }
    case 'list': {
      const items = Array.isArray(raw) ? raw : [];
      if (items.length > field.maxLength) changed(`only the first ${field.maxLength} of ${items.length} were kept`);
      return items.slice(0, field.maxLength).map((item) => readFields(item, '', row.item!, field.item, changed));
    }
    default:
      throw new Error(`The table has a row for a field of kind ${field.kind}.`);
  }
}

function readFields(component: unknown, block: string, layout: Layout, fields: Fields, changed: Changed): AnyValues {
  const values: Raw = { ...defaultsOf(fields) };
  const changes: [string, string][] = [];
  for (const [name, row] of rowsOf(layout)) {
    const path = fullPath(block, row.path);
    const raw = at(component, path);
    try {
      if (raw !== undefined) values[name] = readField(raw, fields[name], row, (how) => changes.push([name, how]));
    } catch (error) {
      throw error instanceof EffectError ? new EffectError(`${path}.${error.message}`.replace('.value:', ':')) : error;
    }
  }
  // Fields that do not apply hold leftovers.
  for (const [name, how] of changes)
    if (applies(fields[name], values)) changed(`${fields[name].label ?? titleCase(name)}: ${how}`);
  return values;
}

function differs(raw: unknown, usual: unknown): boolean {
  if (raw === undefined) return false;
  if (!isRecord(usual)) return Number(raw) !== usual;
  return Object.entries(usual).some(([name, member]) => name !== 'serializedVersion' && differs(at(raw, name), member));
}

const ends = [0, 1];
const untouched = [
  {
    gradient: {
      colors: ends.map((time) => ({ time, color: [1, 1, 1] })),
      alphas: ends.map((time) => ({ time, alpha: 1 })),
    },
  },
  { curve: ramp(0, 1) },
  { curve: ramp(1, 1) },
  { curve: ramp(0, 1), multiplier: 0.9999 },
];

/** Unity writes out every module. Its defaults in those that were never used would only clutter the file. */
function withoutUntouched(values: AnyValues, fields: Fields): AnyValues {
  const isUntouched = (value: unknown): boolean => untouched.some((usual) => dequal(value, usual));
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, isUntouched(value) ? fields[name].default : value]),
  );
}

/** Modules that are off keep their settings, and are not reported on. */
export function readModules(particles: Raw, renderer: Raw, say: Say): System {
  const modules = moduleTable.map(([name, layout]) => {
    const { fields, title, alwaysOn } = stack[name] as Module;
    const { block, lost = {}, rest } = layout;
    const component = name === 'renderer' ? renderer : particles;
    const enabled = !!alwaysOn || numberAt(component, `${block}.enabled`) !== 0;
    const tell = enabled ? say : sayNothing;
    for (const [path, what] of Object.entries(lost)) {
      if (differs(at(component, fullPath(block, path)), rest![path])) tell('left out', `${title}: ${what}.`);
    }
    const values = readFields(component, block, layout, fields, (how) => tell('approximated', `${title}, ${how}.`));
    return [name, { enabled, ...(enabled ? values : withoutUntouched(values, fields)) }];
  });
  return { ...bareSystem(), ...Object.fromEntries(modules) };
}
