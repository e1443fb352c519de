import type { Plugin } from 'vite';

/** As Emscripten's bindings are with `DYNAMIC_EXECUTION=0`. A later function takes the place of one of the same name. */
const withoutEval = `
  function createNamedFunction(name, body) {
    return function () { return body.apply(this, arguments); };
  }
  function embind__requireFunction(signature, pointer) {
    const call = Module['dynCall_' + readLatin1String(signature)];
    return (...values) => call(pointer, ...values);
  }
  function craftInvokerFunction(name, [result, self, ...types], owner, invoke, target) {
    return function (...values) {
      const destructors = [];
      const wired = types.map((type, i) => type.toWireType(destructors, values[i]));
      if (self && owner) wired.unshift(self.toWireType(destructors, this));
      const returned = invoke(target, ...wired);
      runDestructors(destructors);
      return result.fromWireType(returned);
    };
  }
  function readArguments(types, at) {
    return types.map((type) => type.readValueFromPointer((at += type.argPackAdvance) - type.argPackAdvance));
  }
  function __emval_get_method_caller(count, pointer) {
    const [result, ...types] = __emval_lookupTypes(count, pointer);
    return __emval_addMethodCaller((handle, name, destructors, at) => {
      const returned = handle[name](...readArguments(types, at));
      if (!result.isVoid) return result.toWireType(destructors, returned);
    });
  }
  function craftEmvalAllocator(count) {
    return (Type, pointer, at) => __emval_register(new Type(...readArguments(__emval_lookupTypes(count, pointer), at)));
  }
`;

/** Makes a page's module of an Emscripten script that is imported with `?emscripten`. The page's policy forbids `eval`. */
export const emscriptenModules: Plugin = {
  name: 'kunai:emscripten-modules',
  transform: {
    filter: { id: /\?emscripten$/ },
    handler: (code) =>
      `const shell = { exports: {} };
      (function (module, exports, require, process) {
        ${code.replace('function __emval_new(', (next) => withoutEval + next)}
      })(shell, shell.exports);
      export default shell.exports;`,
  },
};
