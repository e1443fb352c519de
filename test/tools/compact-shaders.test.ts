import { expect, it } from 'vitest';
import { compactShader } from '../../tools/build/compact-shaders';

const shaders = import.meta.glob<string>('../../shaders/**/*.{wgsl,glsl}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const tokensOf = (source: string) => source.replace(/\/\/.*/g, '').match(/[\w.]+|[-+*/%<>=!&|^]+|\S/g);

it('keeps every token of every shader', () => {
  expect(Object.keys(shaders).length).toBeGreaterThan(50);
  for (const [path, source] of Object.entries(shaders)) {
    expect(tokensOf(compactShader(source)), path).toEqual(tokensOf(source));
  }
});

it('keeps operators apart, and the lines that Babylon.js reads as they are', () => {
  const source =
    '// Why.\r\n#define A (1)\r\nuniform tint: vec4f;\r\n\r\n  let a: vec2<f32> = b - -c(1, 2); // How.\r\n';
  expect(compactShader(source)).toBe('#define A (1)\nuniform tint: vec4f;\nlet a:vec2<f32> =b- -c(1,2);\n');
  expect(compactShader('var<storage, read> light: array<u32>;')).toBe('var<storage, read> light: array<u32>;\n');
});
