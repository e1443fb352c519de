// The steps of docs/tutorial.md, one function for each of its headings. Change the two together.
import { addEntry, type Artist, between, color, constant, curve, fade, type Settings, texture } from '../e2e/artist';

const glowing = (file: string, Intensity: number): Settings => ({
  Texture: texture(file),
  Blend: 'Additive',
  Intensity,
});

export async function throwCore(artist: Artist): Promise<void> {
  await artist.startEmpty();
  await artist.addSystem('Core', {
    Main: { 'Start Speed': 5, 'Start Size': 0.9, 'Start Color': color('#ffb050'), 'Gravity Modifier': 0.3 },
    Emission: { 'Rate over Time': 0, Bursts: addEntry, 'Bursts 1 Count': 1 },
    Shape: { Angle: 0, Radius: 0, 'Position X': -4, 'Position Y': 1.5, 'Rotation X': 0, 'Rotation Y': 90 },
    Collision: { Colliders: addEntry, 'Lifetime Loss': 1, 'Radius Scale': 0 },
    Material: glowing('glow.png', 5),
  });
}

export async function addRibbonAndEmbers(artist: Artist, whileGradientIsOpen: () => Promise<void>): Promise<void> {
  await artist.edit({
    Trails: {
      Lifetime: 0.25,
      'Die With Particles': false,
      'Width over Trail': curve('Late fall'),
      'Color over Trail': fade({ fadeIn: true }),
    },
    'Trail Material': glowing('ribbon.png', 2),
  });
  await artist.addSubEmitter('Core', 'Birth', 'Embers', {
    Emission: { 'Rate over Time': 200 },
    Material: { Blend: 'Additive', Intensity: 6 },
    'Color over Lifetime': { Color: fade({ from: '#ffc060', to: '#ff3000', whileOpen: whileGradientIsOpen }) },
  });
}

export async function addImpact(artist: Artist): Promise<void> {
  const addCard = (name: string, lifetime: number, size: number, hex: string, rest: Record<string, Settings>) =>
    artist.addSubEmitter('Core', 'Collision', name, {
      Main: {
        'Start Lifetime': constant(lifetime),
        'Start Speed': constant(0),
        'Start Size': size,
        'Start Color': color(hex),
      },
      Emission: { 'Bursts 1 Count': 1 },
      Shape: { 'Position Y': 0.03 },
      'Color over Lifetime': { Color: fade() },
      ...rest,
    });
  await addCard('Flash', 0.3, 3.5, '#ffc070', { Material: { ...glowing('impact.png', 4), 'Soft Distance': 0.3 } });
  await addCard('Ring', 0.6, 5, '#ff9040', {
    'Size over Lifetime': { Size: curve('Ease out') },
    Renderer: { 'Render Mode': 'Horizontal Billboard' },
    Material: glowing('shock-ring.png', 2),
  });
  await addCard('Scorch', 4, 3, '#000000', {
    Renderer: { 'Render Mode': 'Horizontal Billboard', 'Sorting Order': -2 },
    Material: { Texture: texture('scorch.png') },
  });
}

export async function addSparksAndSmoke(artist: Artist): Promise<void> {
  await artist.addSubEmitter('Core', 'Collision', 'Sparks', {
    Main: {
      'Start Lifetime': between(1, 2),
      'Start Speed': between(2, 6),
      'Start Size': 0.03,
      'Start Color': color('#ffa040'),
      'Gravity Modifier': 1,
    },
    Emission: { 'Bursts 1 Count': 120 },
    Shape: { 'Position Y': 0.1 },
    Collision: { Colliders: addEntry, Dampen: 0.2, Bounce: 0.6 },
    Renderer: { 'Render Mode': 'Stretch', 'Velocity Scale': 0.04 },
    Material: glowing('spark.png', 5),
  });
  await artist.addSubEmitter('Core', 'Collision', 'Smoke', {
    Main: {
      'Start Lifetime': between(1.5, 2.5),
      'Start Size': 1.8,
      'Start Color': color('#605850'),
      'Gravity Modifier': -0.12,
    },
    Shape: { 'Position Y': 0.4 },
    'Color over Lifetime': { Color: fade({ fadeIn: true }) },
    'Texture Sheet Animation': { 'Tiles X': 6, 'Tiles Y': 6 },
    Renderer: { 'Sorting Order': -1 },
    Material: { Texture: texture('smoke.png'), 'Soft Distance': 0.4 },
  });
}
