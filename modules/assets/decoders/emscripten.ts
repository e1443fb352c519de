/** Each is an Emscripten module: a script, and a `.wasm` file. */
export type DecoderName = 'basis' | 'draco';

export type CreateModule = (options: object) => Promise<unknown>;

export const startModule = (create: CreateModule, wasmBinary: Uint8Array): Promise<unknown> =>
  create({ wasmBinary, print() {}, printErr() {} });

/** For Node. The script is shown no `process`, or it would take over the handling of uncaught errors. */
export function runScript(source: string): CreateModule {
  const module = { exports: {} };
  process.getBuiltinModule('vm').compileFunction(source, ['module', 'exports', 'process'])(module, module.exports);
  return module.exports as CreateModule;
}
