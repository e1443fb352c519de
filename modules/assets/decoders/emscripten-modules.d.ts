declare module '*?emscripten' {
  const create: (options: object) => Promise<unknown>;
  export default create;
}
