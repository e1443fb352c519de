/** Works out a graph on the host, one item at a time, to the same bits as a kernel. */
import type { Node } from '../../../shaders/language/graph';

const floatBits = new Float32Array(1);
const intBits = new Int32Array(floatBits.buffer);

/** Gives the value of the `read` node with this `immediate`, and with `at` as its input. */
export type ReadInput = (index: number, at: number) => number;

export class Interpreter {
  /** Each after its inputs. */
  private readonly nodes: Node[] = [];
  /** Three for each node. */
  private readonly inputs: number[] = [];
  private readonly roots: number[];
  private readonly values: Float64Array;
  /** As of the last run. */
  readonly results: Float64Array;

  constructor(roots: readonly Node[]) {
    const places = new Map<Node, number>();
    const place = (node: Node): number => {
      if (!places.has(node)) {
        const [a = 0, b = 0, c = 0] = node.inputs.map(place);
        this.inputs.push(a, b, c);
        places.set(node, this.nodes.push(node) - 1);
      }
      return places.get(node)!;
    };
    this.roots = roots.map(place);
    this.values = new Float64Array(this.nodes.length);
    this.results = new Float64Array(roots.length);
  }

  // One function, since a call for each node would box its numbers.
  // prettier-ignore
  run(read: ReadInput): Float64Array {
    const { nodes, inputs, values, roots, results } = this;
    for (let i = 0; i < nodes.length; i++) {
      const { operation, type, immediate } = nodes[i];
      const a = values[inputs[3 * i]];
      const b = values[inputs[3 * i + 1]];
      let value = immediate;
      switch (operation) {
        case 'read': value = read(immediate, a); break;
        case 'add': value = a + b; break;
        case 'sub': value = a - b; break;
        case 'mul': value = type === 'int' ? Math.imul(a, b) : a * b; break;
        case 'div': value = a / b; break;
        case 'min': value = b < a ? b : a; break;
        case 'max': value = a < b ? b : a; break;
        case 'sqrt': value = Math.sqrt(a); break;
        case 'abs': value = Math.abs(a); break;
        case 'floor': value = Math.floor(a); break;
        case 'and': value = a & b; break;
        case 'or': value = a | b; break;
        case 'xor': value = a ^ b; break;
        case 'not': value = type === 'int' ? ~a : a ^ 1; break;
        case 'less': value = +(a < b); break;
        case 'lessOrEqual': value = +(a <= b); break;
        case 'equal': value = +(a === b); break;
        case 'select': value = a ? b : values[inputs[3 * i + 2]]; break;
        case 'toFloat': case 'toInt': value = a; break;
        case 'shiftLeft': value = a << immediate; break;
        case 'shiftRight': value = a >>> immediate; break;
        case 'reinterpret':
          if (type === 'int') floatBits[0] = a;
          else intBits[0] = a;
          value = type === 'int' ? intBits[0] : floatBits[0];
      }
      values[i] = type === 'float' ? Math.fround(value) : value | 0;
    }
    for (let i = 0; i < roots.length; i++) results[i] = values[roots[i]];
    return results;
  }
}
