import { decoders } from '../../assets/decoders/decoders';
import { isPage } from '../../runtime/prefab/download';

export function useGameDecoders(): void {
  decoders.start = isPage ? undefined : async (name) => (await import('./in-node')).startInNode(name);
  if (isPage) decoders.ktx2 = async (bytes) => (await import('./ktx2')).decodeKtx2(bytes);
}
