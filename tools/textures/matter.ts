/** Marks, flakes and vapour. */
import { around } from './lights';
import { bell, distanceToSegments, hash, lerp, saturate, type Segment, smoothstep, turn } from './maths';
import { bulges, fractal, smooth } from './noise';
import { type Picture, rimFade, sprite } from './picture';
import { fireColor } from './volume';

export const scorch = sprite(256, (x, y) => {
  const radius = Math.hypot(x, y);
  const reach = 0.72 + 0.3 * fractal(around(x, y) * 3, radius * 0.8, 0.7);
  const soot = smoothstep(reach + 0.2, reach - 0.45, radius + 0.1 * fractal(x * 6, y * 6, 3.5));
  return soot * (0.92 + 0.15 * fractal(x * 14, y * 14, 1.2, 2)) * rimFade(radius);
});

/** Glowing seams between cooling crusts. */
export const embers = sprite(256, (x, y) => {
  const radius = Math.hypot(x, y);
  const [u, v] = [x + 0.06 * fractal(x * 5, y * 5, 0.5), y + 0.06 * fractal(x * 5, y * 5, 4.5)];
  const seams =
    Math.exp(-13 * Math.abs(smooth(u * 3.4, v * 3.4, 2.4))) + Math.exp(-10 * Math.abs(smooth(u * 7, v * 7, 5.6))) / 2;
  const heat = saturate((seams + 0.06) * (0.7 + fractal(x * 3, y * 3, 6.3))) * smoothstep(0.95, 0.15, radius);
  return [1, lerp(0.08, 0.6, heat), 0.02 * heat, heat];
});

/** Burnt wood, split into blocks with fire between them. It is opaque, for the faces of a mesh. */
export const charcoal: Picture = {
  tileSize: [64, 192],
  painter: () => (x, y) => {
    const split = smoothstep(0, -0.7, bulges(x * 1.5, y * 5, 2.2));
    const [red, green, blue] = fireColor(split * saturate(0.75 * bell(y, 0.7) + 0.6 * fractal(x, y * 3, 4.1)));
    const wood = (0.016 + 0.014 * fractal(x * 7, y * 2, 0.8)) * (1 - split) * (1 + 2 * y * y);
    return [wood * 1.5 + red, wood * 0.8 + green, wood * 0.5 + blue, 1];
  },
};

/** Four veils of mist. */
export const wisps: Picture = {
  tileSize: [192, 192],
  tiles: [2, 2],
  painter: (tile) => (x, y) => {
    const z = tile * 1.9 + 0.4;
    const [u, v] = [x + 0.28 * fractal(x, y, z + 3, 3), y + 0.28 * fractal(x + 4, y, z, 3)];
    const body = saturate(0.5 + 0.75 * fractal(u * 1.5, v * 2.2, z, 5));
    return body ** 1.5 * smoothstep(1, 0.1, Math.hypot(u, v)) * rimFade(Math.hypot(x, y), 0.6);
  },
};

/** Four chips of stone, with flat lit facets. */
export const debris: Picture = {
  tileSize: [64, 64],
  tiles: [2, 2],
  painter: (tile) => (x, y) => {
    const sides = Array.from({ length: 6 }, (_, side) => {
      const angle = ((side + 0.7 * hash(tile, side)) / 6) * turn;
      const out = (x * Math.cos(angle) + y * Math.sin(angle)) / (0.35 + 0.35 * hash(tile, side, 1));
      return { out, shade: 0.5 + 0.4 * Math.sin(angle) };
    });
    const { out, shade } = sides.reduce((a, b) => (a.out > b.out ? a : b));
    const grey = (out < 0.45 ? 0.65 : shade) + 0.12 * bulges(x * 4, y * 4, tile);
    return [grey, grey, grey, smoothstep(1, 0.92, out)];
  },
};

/** Four crystals. Each is one branched arm, mirrored six ways. */
export const snowflakes: Picture = {
  tileSize: [96, 96],
  tiles: [2, 2],
  painter(tile) {
    const branches = [0.2, 0.38, 0.54, 0.7].map((root, i): Segment => {
      const length = (0.25 + 0.6 * hash(tile, i, 5)) * Math.min(root * 1.4, 0.92 - root);
      return [root, 0, root + length / 2, length * 0.866];
    });
    return (x, y) => {
      const radius = Math.hypot(x, y);
      const angle = Math.abs(((Math.atan2(y, x) + turn) % (turn / 6)) - turn / 12);
      const away = distanceToSegments(radius * Math.cos(angle), radius * Math.sin(angle), [
        [0, 0, 0.86, 0],
        ...branches,
      ]);
      return smoothstep(0.045, 0.015, away) + 0.45 * bell(radius, 0.55) * rimFade(radius);
    };
  },
};

/** Plays once: the crown that a drop throws up, standing on the lower edge. */
export const splash: Picture = {
  tileSize: [64, 64],
  tiles: [4, 2],
  painter(frame) {
    const age = (frame + 1) / 8;
    const jets = Array.from({ length: 11 }, (_, i): Segment => {
      const lean = ((i + hash(i, 3)) / 11 - 0.5) * 1.9;
      const lift = (1.8 + 3.6 * hash(i, 4)) * (1 - 0.4 * lean * lean);
      const at = (time: number): [number, number] => [lean * time ** 0.7, -0.9 + lift * time * (1 - 0.95 * time)];
      return [...at(age * lerp(0.1, 0.97, Math.sqrt(age))), ...at(age)];
    });
    return (x, y) => {
      const sheet = bell(x, 0.15 + 0.5 * age) * bell(y + 0.85, 0.25) * (1 - age);
      const drops = bell(distanceToSegments(x, y, jets), 0.03) * (1 - 0.7 * age);
      return (drops + 0.3 * sheet) * rimFade(Math.max(Math.abs(x), Math.abs(y)), 0.9);
    };
  },
};
