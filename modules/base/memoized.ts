/** Caches by identity: values are immutable, and the same ones are asked for at every step. */
export function memoized<Key extends WeakKey, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known!;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}
