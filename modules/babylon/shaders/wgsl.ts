export default import.meta.glob<string>(
  ['./srgb.wgsl', './{particle,passes}/**/*.wgsl', './dissolve/{noise,edge}.wgsl'],
  {
    base: '../../../shaders',
    query: '?raw',
    import: 'default',
    eager: true,
  },
);
