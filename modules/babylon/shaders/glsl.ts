export default import.meta.glob<string>(
  ['./srgb.glsl', './{particle,passes}/**/*.glsl', './dissolve/{noise,edge}.glsl'],
  {
    base: '../../../shaders',
    query: '?raw',
    import: 'default',
    eager: true,
  },
);
