/** The page asks its worker for a file's picture, and the worker asks the page for a file's bytes. */
import { causeOf } from '../../../modules/base/report';

type Answer<Value> = { readonly value: Value } | { readonly problem: string };

/** Sends a path with a port of its own, and settles with what comes back on that. */
export function ask<Value>(peer: Pick<Worker, 'postMessage'>, path: string): Promise<Value> {
  const { port1, port2 } = new MessageChannel();
  peer.postMessage(path, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<Answer<Value>>) => {
      port1.close();
      if ('value' in data) resolve(data.value);
      else reject(new Error(data.problem));
    };
  });
}

export function answer<Value>(peer: Pick<Worker, 'onmessage'>, work: (path: string) => Promise<Value>): void {
  peer.onmessage = ({ data, ports: [port] }: MessageEvent<string>) =>
    work(data).then(
      (value) => port.postMessage({ value }),
      (error: unknown) => port.postMessage({ problem: causeOf(error) }),
    );
}
