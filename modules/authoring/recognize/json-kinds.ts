/** Tells which program wrote some JSON. */
import { formatName } from '../../format/effect';
import { lineAndColumn, parseJson, TextError } from '../../format/json-text';

export type JsonKind = 'effect' | 'quarks' | 'babylon' | 'nodeParticles';

export type RecognizedJson =
  | { readonly kind?: JsonKind; readonly json: unknown; readonly damage?: undefined }
  | { readonly kind?: JsonKind; readonly damage: string };

const memberOf = (json: unknown, name: string): unknown =>
  json instanceof Object ? (json as Record<string, unknown>)[name] : undefined;

/** Babylon's snippet server wraps a file twice, each time as text. */
function unwrapped(json: unknown): unknown {
  for (const name of ['jsonPayload', 'particleSystem', 'nodeParticle']) {
    const inner = memberOf(json, name);
    if (typeof inner === 'string') json = JSON.parse(inner);
    else if (inner instanceof Object && !isBabylonSystem(json)) json = inner;
  }
  return json;
}

const isBabylonSystem = (json: unknown): boolean =>
  ['capacity', 'emitRate', 'minLifeTime'].filter((name) => memberOf(json, name) !== undefined).length > 1;

function kindOf(json: unknown): JsonKind | undefined {
  if (memberOf(json, 'format') === formatName) return 'effect';
  const blocks = memberOf(json, 'blocks');
  const types = [json, ...(Array.isArray(blocks) ? blocks : [])].map((each) => memberOf(each, 'customType'));
  if (types.includes('BABYLON.NodeParticleSystemSet') || types.includes('BABYLON.SystemBlock')) return 'nodeParticles';
  const systems = memberOf(json, 'systems') ?? memberOf(json, 'particleSystems') ?? json;
  if ([systems].flat().some(isBabylonSystem)) return 'babylon';
  return memberOf(json, 'object') instanceof Object ? 'quarks' : undefined;
}

/** Text that does not parse still has its words. */
const words: [JsonKind, RegExp][] = [
  ['effect', /"kunai-vfx"/],
  ['nodeParticles', /BABYLON\.(NodeParticleSystemSet|SystemBlock)|"nodeParticle\\"/],
  ['babylon', /"(particleEmitterType|minLifeTime|capacity)\\*"/],
  ['quarks', /"(Object3D\.toJSON|ParticleEmitter)"/],
];

function damageOf(text: string): string {
  try {
    parseJson(text);
    return 'the file within the snippet is not valid JSON.';
  } catch (error) {
    if (error instanceof TextError) return `at ${lineAndColumn(text, error.offset)}, ${error.message}`;
    throw error;
  }
}

export function recognizeJson(text: string): RecognizedJson {
  try {
    const json = unwrapped(JSON.parse(text));
    return { kind: kindOf(json), json };
  } catch {
    return { kind: words.find(([, word]) => word.test(text))?.[0], damage: damageOf(text) };
  }
}
