import { memoized } from '../../base/memoized';
import type { AnyTexture, Image, TextureSource } from './texture-source';

/** One texture for all of a scene's prefabs that have the same image, since a draw has few slots. */
export interface Shared<Made> {
  readonly image: Made;
  /** Call it once. The last user frees the texture. */
  release(): void;
}

interface Entry {
  readonly bytes: Uint8Array;
  readonly image: unknown;
  users: number;
}

const entriesOf = memoized<object, Map<string, Entry[]>>(() => new Map());

/** Images are the same if their `kind` and their bytes are. Only the first user makes one. */
export function shareImage<Made extends Image | Promise<Image>>(
  source: TextureSource<AnyTexture>,
  kind: string,
  bytes: Uint8Array,
  make: () => Made,
): Shared<Made> {
  const [entries, key] = [entriesOf(source), `${kind} ${bytes.length}`];
  const alike = entries.get(key) ?? [];
  const entry = alike.find((each) => each.bytes.every((byte, i) => byte === bytes[i])) ?? {
    bytes,
    image: make(),
    users: 0,
  };
  if (entry.users++ === 0) entries.set(key, [...alike, entry]);
  const image = entry.image as Made;
  const dispose = ({ texture }: Image): void => texture.dispose();
  const release = (): void => {
    if (--entry.users > 0) return;
    const others = entries.get(key)!.filter((each) => each !== entry);
    if (others.length > 0) entries.set(key, others);
    else entries.delete(key);
    if (made) dispose(made);
    else void Promise.resolve(image).then(dispose, () => {});
  };
  let made = image instanceof Promise ? undefined : (image as Image);
  if (!made)
    Promise.resolve(image).then(
      (loaded) => (made = loaded),
      () => {},
    );
  return { image, release };
}
