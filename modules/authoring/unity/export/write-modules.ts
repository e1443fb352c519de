/** Writes the plain fields of every module, by the table. */
import { dequal } from 'dequal';
import { type AnyValues, applies, type Field, type Fields, titleCase } from '../../../fields/fields';
import type { PlainCurve, PlainGradient } from '../../../fields/values';
import type { System } from '../../../format/effect';
import type { Module } from '../../../stack/module';
import { stack, stackEntries } from '../../../stack/stack';
import { type Changed, writeCurve } from '../format/curves';
import { writeGradient } from '../format/gradients';
import { fullPath, moduleTable, rowsOf } from '../format/module-table';
import { named, put, type Raw } from '../format/raw';
import { type Say, sayNothing } from '../../../base/report';
import type { Layout, Row } from '../../../stack/unity-layout';

const labelOf = (fields: Fields, name: string): string => fields[name].label ?? titleCase(name);

/** The fields that are in use and are not among those that are carried over. */
function unwritten(fields: Fields, values: AnyValues, carried: readonly string[]): string[] {
  return Object.keys(fields).filter(
    (name) => !carried.includes(name) && applies(fields[name], values) && !dequal(values[name], fields[name].default),
  );
}

function writeField(value: unknown, field: Field, row: Row, changed: Changed): unknown {
  switch (field.kind) {
    case 'curve':
      return writeCurve(value as PlainCurve, row.scale ?? 1);
    case 'gradient':
      return writeGradient(value as PlainGradient, changed);
    case 'vector':
    case 'range':
      return named('xyz', value as number[]);
    case 'flags':
      return field.options.reduce(
        (bits, option, bit) => bits | (Number((value as string[]).includes(option)) << bit),
        0,
      );
    case 'choice': {
      const options = Object.entries(row.options ?? field.options);
      const wanted = row.instead?.[value as string] ?? value;
      const [number, written] = options.find(([, option]) => option === wanted) ?? options[0];
      if (written !== value) changed(`${titleCase(value as string)} became ${titleCase(written)}`);
      return Number(number);
    }
    case 'list':
      return (value as AnyValues[]).map((item) => {
        for (const name of unwritten(field.item, item, Object.keys(row.item!.rows)))
          changed(`${labelOf(field.item, name)} is left out`);
        return writeFields({}, '', row.item!, field.item, item, changed);
      });
    default:
      return Number(value);
  }
}

function writeFields(
  component: Raw,
  block: string,
  layout: Layout,
  fields: Fields,
  values: AnyValues,
  changed: Changed,
): Raw {
  for (const [path, value] of Object.entries(layout.rest ?? {})) put(component, fullPath(block, path), value);
  // Where two fields share a place, the one that applies is written last.
  const applying = ([name]: [string, Row]): number => Number(applies(fields[name], values));
  const rows = rowsOf(layout);
  for (const [, { path }] of rows) put(component, fullPath(block, path), 0);
  for (const [name, row] of rows.toSorted((a, b) => applying(a) - applying(b))) {
    const tell: Changed = (how) => applies(fields[name], values) && changed(`${labelOf(fields, name)}: ${how}`);
    put(component, fullPath(block, row.path), writeField(values[name], fields[name], row, tell));
  }
  return component;
}

/** Names each field that is in use and is not among those that are carried over. */
export function reportRest(
  title: string,
  fields: Fields,
  values: AnyValues,
  carried: readonly string[],
  say: Say,
): void {
  for (const name of unwritten(fields, values, carried)) say('left out', `${title}: ${labelOf(fields, name)}.`);
}

export function writeModules(system: System, say: Say): { particles: Raw; renderer: Raw } {
  const components = { particles: {}, renderer: {} };
  for (const [name, layout] of moduleTable) {
    const { fields, title } = stack[name] as Module;
    const tell = system[name].enabled ? say : sayNothing;
    const component = name === 'renderer' ? components.renderer : components.particles;
    writeFields(component, layout.block, layout, fields, system[name], (how) =>
      tell('approximated', `${title}, ${how}.`),
    );
    if (layout.block) put(component, `${layout.block}.enabled`, Number(system[name].enabled));
    reportRest(title, fields, system[name], Object.keys(layout.rows), tell);
  }
  for (const [name, { title, unity }] of stackEntries)
    if (system[name].enabled && (unity ?? 'none') === 'none') say('left out', `${title}, which Unity does not have.`);
  return components;
}
