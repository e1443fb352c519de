/** Emits the values of a graph as WGSL statements for one item. */
import { type Node, type Operation, operators, type ScalarType } from '../graph';
import { type LoopBlock, Schedule, type Statement, type Value } from '../schedule';
import { type Access, countOf } from './access';
import { role } from './calling';
import { header } from './header';

const typeNames: Record<ScalarType, string> = { float: 'f32', int: 'i32', bool: 'bool' };

const functions: Partial<Record<Operation, string>> = {
  div: 'divide',
  sqrt: 'squareRoot',
  min: 'min',
  max: 'max',
  abs: 'abs',
  floor: 'floor',
  toFloat: 'f32',
  toInt: 'i32',
  not: '!',
};

const nameOf = (value: Value): string => `v${value.id}`;

function wordRead({ buffer, immediate }: Node, base: Value, access: Access): string {
  if (buffer) return access.word(role.lookup(buffer), `u32(${nameOf(base)} + ${header.words + immediate})`);
  const isFixed = base.node.operation === 'constant';
  return access.parameter(isFixed ? base.node.immediate + immediate : `u32(${nameOf(base)} + ${immediate})`);
}

function expression({ node, inputs }: Value, access: Access): string {
  const { operation, immediate } = node;
  const type = typeNames[node.type];
  const [a, b, c] = inputs.map(nameOf);
  switch (operation) {
    case 'constant':
      return node.type === 'float' ? `f32(${immediate.toExponential()})` : `${type}(${immediate})`;
    case 'item':
      return 'i32(item)';
    case 'column':
      return `bitcast<${type}>(${access.word(role.source, `${header.words}u + ${immediate}u * ${access.stride(role.source)} + item`)})`;
    case 'read':
      return `bitcast<${type}>(${wordRead(node, inputs[0], access)})`;
    case 'entries':
      return `i32(${countOf(access, role.lookup(node.buffer!))})`;
    case 'reinterpret':
      return `bitcast<${type}>(${a})`;
    case 'select':
      return `select(${c}, ${b}, ${a})`;
    case 'shiftLeft':
      return `${a} << ${immediate}u`;
    case 'shiftRight':
      return `bitcast<i32>(bitcast<u32>(${a}) >> ${immediate}u)`;
    default: {
      if (functions[operation]) return `${functions[operation]}(${inputs.map(nameOf).join(', ')})`;
      const result = `${a} ${operators[operation]} ${b}`;
      // A zero that the compiler cannot see through makes it round here, and not fuse this with the next operation.
      return node.type === 'float' ? `bitcast<f32>(bitcast<u32>(${result}) ^ opaqueZero)` : result;
    }
  }
}

function loopLines({ count, index, state, initial, body, next, goesOn }: LoopBlock, access: Access): string[] {
  const counter = nameOf(index);
  return [
    ...state.map((value, i) => `var ${nameOf(value)} = ${nameOf(initial[i])};`),
    `for (var ${counter} = 0; ${counter} < ${nameOf(count)}${goesOn ? ` && ${nameOf(goesOn)}` : ''}; ${counter}++) {`,
    ...lines(body, access),
    ...state.map((value, i) => `let next${value.id} = ${nameOf(next[i])};`),
    ...state.map((value) => `${nameOf(value)} = next${value.id};`),
    '}',
  ];
}

function lines(statements: readonly Statement[], access: Access): string[] {
  return statements.flatMap((statement) =>
    'body' in statement ? loopLines(statement, access) : `let ${nameOf(statement)} = ${expression(statement, access)};`,
  );
}

/** The statements that compute `roots`, and the name that each root then has. */
export function emitValues(roots: readonly Node[], access: Access): { code: string; name(root: Node): string } {
  const schedule = new Schedule();
  for (const root of roots) schedule.place(root);
  return {
    code: lines([...schedule.shared, ...schedule.perItem], access).join('\n'),
    name: (root) => nameOf(schedule.place(root)),
  };
}
