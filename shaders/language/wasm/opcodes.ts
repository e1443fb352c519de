/** The SIMD instruction of each operation. */
import type { Operation, ScalarType } from '../graph';

export const andNot = 0x4f;
export const bitwise = { not: 0x4d, and: 0x4e, or: 0x50, xor: 0x51 };

/** By the type of the first operand. Float `min` and `max` are the pseudo forms, one instruction each. */
export const opcodes = {
  bool: bitwise,
  int: {
    ...bitwise,
    equal: 0x37,
    less: 0x39,
    lessOrEqual: 0x3d,
    add: 0xae,
    sub: 0xb1,
    mul: 0xb5,
    min: 0xb6,
    max: 0xb8,
    toFloat: 0xfa,
  },
  float: {
    equal: 0x41,
    less: 0x43,
    lessOrEqual: 0x45,
    floor: 0x68,
    abs: 0xe0,
    sqrt: 0xe3,
    add: 0xe4,
    sub: 0xe5,
    mul: 0xe6,
    div: 0xe7,
    min: 0xea,
    max: 0xeb,
    toInt: 0xf8,
  },
} satisfies Record<ScalarType, Partial<Record<Operation, number>>>;
