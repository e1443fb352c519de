/** Keeps the values that were most recently asked for. */
export class RecentCache<Value> {
  /** Oldest first. */
  private readonly values = new Map<string, Value>();

  constructor(private readonly size: number) {}

  get(key: string, create: () => Value): Value {
    const value = this.values.get(key) ?? create();
    this.values.delete(key);
    this.values.set(key, value);
    if (this.values.size > this.size) this.values.delete(this.values.keys().next().value!);
    return value;
  }
}
