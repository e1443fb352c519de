import type { Property, Shape, Shapes } from './shapes.ts';

/** In the order of how common they are in minified code. */
const letters = [...'etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ_$'];
const shortNames = [...letters, ...letters.flatMap((second) => letters.map((first) => first + second))];

/** For each group of joined properties, the shapes of the objects that it can be put on or read from. */
function hostsOf(shapes: Shapes, isWanted: (property: Property) => boolean): Map<Property, Set<Shape>> {
  const { all } = shapes;
  const passing = new Map<Shape, Shape[]>();
  const passingAs = (type: Shape): Shape[] =>
    passing.get(type) ??
    passing
      .set(
        type,
        all.filter((shape) => shape.canPassAs(type)),
      )
      .get(type)!;
  const hosts = new Map<Property, Set<Shape>>();
  for (const { root, shape, visits } of shapes.properties.filter(isWanted)) {
    const found = hosts.get(root) ?? hosts.set(root, new Set()).get(root)!;
    const visited = new Set([...visits, ...shape.sources]);
    found.add(shape);
    for (const type of visited)
      for (const host of found.size < all.length ? passingAs(type) : []) {
        found.add(host);
        for (const source of host.sources) visited.add(source);
      }
  }
  return hosts;
}

/**
 * Names the groups that have a weight, the heaviest first. Two get the same name unless they can meet on one object,
 * since a few names that come again and again compress far better than many.
 */
export function chooseNames(
  weights: ReadonlyMap<Property, number>,
  shapes: Shapes,
  reserved: ReadonlySet<string>,
): Map<Property, string> {
  const hosts = hostsOf(shapes, ({ root, name }) => weights.has(root) || name.length <= 2);
  const holders = new Map(shortNames.filter((name) => !reserved.has(name)).map((name) => [name, new Set<Shape>()]));
  const hold = (root: Property, name: string): void => hosts.get(root)!.forEach((host) => holders.get(name)?.add(host));
  for (const root of hosts.keys()) if (!weights.has(root)) hold(root, root.name);

  // One that can be anywhere would take its letter from all the others.
  const half = shapes.all.length / 2;
  const rank = (root: Property): number => weights.get(root)! / (hosts.get(root)!.size > half ? 1000 : 1);
  const names = new Map<Property, string>();
  for (const root of [...weights.keys()].sort((a, b) => rank(b) - rank(a))) {
    const own = [...hosts.get(root)!];
    for (const [name, taken] of holders) {
      if (taken.size + own.length > 2 * half || own.some((host) => taken.has(host))) continue;
      names.set(root, name);
      hold(root, name);
      break;
    }
  }
  return names;
}
