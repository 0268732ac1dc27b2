import type { Catalog } from '../catalog/catalog.ts';
import { valueAt } from '../document/json.ts';
import { jsonFault } from '../document/limits.ts';
import { kindOf, parseJson } from '../files/parse-json.ts';
import { recordsAt } from './bundle-parts.ts';
import { readLowcodeAssets } from './lowcode-engine.ts';
import { readTinyEngineBundle } from './tiny-engine.ts';

/**
 * The catalog of a TinyEngine bundle or a lowcode-engine assets.json, given as text or parsed. Nothing in it is run
 * or fetched. Throws, saying why, if it is neither.
 */
export function readMaterials(source: unknown): Catalog {
  if (typeof source === 'string' && !source.trim()) throw new Error('It is empty.');
  const bundle = typeof source === 'string' ? parseJson(source) : source;
  const fault = jsonFault(bundle);
  if (fault) throw new Error(`In it, ${fault}`);

  const tiny = valueAt(bundle, ['data', 'materials']) ?? valueAt(bundle, ['materials']);
  if (!tiny && !Array.isArray(valueAt(bundle, ['components']))) {
    throw new Error(`It is ${kindOf(bundle)}, not a TinyEngine bundle or a lowcode-engine assets.json.`);
  }
  const catalog = tiny ? readTinyEngineBundle(tiny) : readLowcodeAssets(bundle);
  if (catalog.materials.length > 0) return { ...catalog, isForeign: true };
  const isRemote = recordsAt(bundle, 'components').some(({ url, urls }) => url ?? urls);
  throw new Error(
    isRemote
      ? 'It only gives the addresses of scripts that describe its components. In the designer, save JSON.stringify(material.getAssets()), and use that.'
      : 'It describes no components.',
  );
}
