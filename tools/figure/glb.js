/** Collects arrays, and packs them with a glTF's JSON into a .glb. */
import { Buffer } from 'node:buffer';

const componentTypes = { Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 };
const types = { 1: 'SCALAR', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

export class Glb {
  #binary = Buffer.alloc(0);
  #accessors = [];
  #bufferViews = [];

  /** Each row is one element. Returns the accessor's number. */
  add(rows, Kind = Float32Array, extra = {}) {
    // Rounded, so that the bytes do not hang on the last bit of a sine.
    const stored = (value) => Math.fround(Math.round(value * 1e6) / 1e6 + 0);
    const bytes = Buffer.from(Kind.from(rows.flat(), stored).buffer);
    const bound = (pick) => rows[0].map((_, i) => pick(...rows.map((row) => stored(row[i]))));
    const bufferView =
      this.#bufferViews.push({ buffer: 0, byteOffset: this.#binary.length, byteLength: bytes.length }) - 1;
    this.#binary = padded(Buffer.concat([this.#binary, bytes]), 0);
    const shape = { componentType: componentTypes[Kind.name], type: types[rows[0].length], count: rows.length };
    const { bounded, ...rest } = extra;
    const bounds = bounded ? { min: bound(Math.min), max: bound(Math.max) } : {};
    return this.#accessors.push({ bufferView, ...shape, ...bounds, ...rest }) - 1;
  }

  pack(gltf) {
    const data = {
      accessors: this.#accessors,
      bufferViews: this.#bufferViews,
      buffers: [{ byteLength: this.#binary.length }],
    };
    const json = padded(Buffer.from(JSON.stringify({ ...gltf, ...data })), ' ');
    const body = [
      words(json.length),
      Buffer.from('JSON'),
      json,
      words(this.#binary.length),
      Buffer.from('BIN\0'),
      this.#binary,
    ];
    return Buffer.concat([Buffer.from('glTF'), words(2, 12 + Buffer.concat(body).length), ...body]);
  }
}
