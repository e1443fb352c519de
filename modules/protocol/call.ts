/** How a call from a page to its host is declared, and what each side derives from the declaration. */
import * as z from 'zod/mini';

/**
 * - `workspace`: needs no window, so Electron and the browser's server answer it with the same code.
 * - `window`: Electron answers it with its window or a native dialog, and in a browser the page answers it itself.
 * - `drop`: a `window` call that takes a dropped `File`. Electron's handler gets its path, which the page cannot forge.
 */
export type CallKind = 'workspace' | 'window' | 'drop';

export interface Call<Kind extends CallKind = CallKind, Payload = unknown, Reply = unknown> {
  readonly kind: Kind;
  readonly payload: z.ZodMiniType<Payload>;
  /** States the type of the reply. Replies are not checked, since the page trusts its host. */
  gives<Stated extends Reply>(): Call<Kind, Payload, Stated>;
}

type Calls = Record<string, Call>;

export const pathPayload = z.string().check(z.minLength(1), z.maxLength(32_768));

function declareCall<Kind extends CallKind, Payload>(
  kind: Kind,
  payload: z.ZodMiniType = z.void(),
): Call<Kind, Payload> {
  const call = { kind, payload, gives: () => call } as Call<Kind, Payload>;
  return call;
}

export const workspaceCall = <Payload = void>(payload?: z.ZodMiniType<Payload>): Call<'workspace', Payload> =>
  declareCall('workspace', payload);
export const windowCall = <Payload = void>(payload?: z.ZodMiniType<Payload>): Call<'window', Payload> =>
  declareCall('window', payload);
export const dropCall = (): Call<'drop', string> => declareCall('drop', pathPayload);

type Answer<Declared, Dropped> =
  Declared extends Call<infer Kind, infer Payload, infer Reply>
    ? (payload: Kind extends 'drop' ? Dropped : Payload) => Promise<Reply>
    : never;

/** The functions that a page calls. */
export type CallsOf<Declared extends Calls, Kind extends CallKind = CallKind, Dropped = File> = {
  [Name in keyof Declared as Declared[Name]['kind'] extends Kind ? Name : never]: Answer<Declared[Name], Dropped>;
};

/** The functions that answer them. */
export type HandlersOf<Declared extends Calls, Kind extends CallKind = CallKind> = CallsOf<Declared, Kind, string>;

/** The page's functions, each of which hands its name and payload to `send`. */
export function callsThrough<Declared extends Calls>(
  calls: Declared,
  send: (name: string, payload: unknown) => Promise<unknown>,
): CallsOf<Declared> {
  const entries = Object.keys(calls).map((name) => [name, (payload: unknown) => send(name, payload)]);
  return Object.fromEntries(entries);
}

/** By the name of each handler, a function that refuses what the declaration does not allow and runs it otherwise. */
export function checkedHandlers<Declared extends Calls>(
  calls: Declared,
  handlers: Partial<HandlersOf<Declared>>,
): [name: string, answer: (payload: unknown) => Promise<unknown>][] {
  return Object.entries(handlers as Record<string, (payload: unknown) => Promise<unknown>>).map(([name, handler]) => [
    name,
    async (payload) => {
      const result = calls[name].payload.safeParse(payload);
      if (!result.success) throw new Error(`The editor sent a malformed "${name}" request.`);
      return handler(result.data);
    },
  ]);
}
