import { asset } from '@kit.AssetStoreKit';
import type { BusinessError } from '@kit.BasicServicesKit';
import type { Secrets } from '../dist/core';
import { toError } from './failure';
import { encode, newDecoder } from './utf8';

const NOT_FOUND = 24000002;

function named(alias: string): asset.AssetMap {
  const attributes: asset.AssetMap = new Map();
  attributes.set(asset.Tag.ALIAS, encode(alias));
  return attributes;
}

function ignoreAbsence(failure: BusinessError): void {
  if (failure.code !== NOT_FOUND) {
    throw toError(failure);
  }
}

export class AssetSecrets implements Secrets {
  async read(alias: string): Promise<string | undefined> {
    const query = named(alias);
    query.set(asset.Tag.RETURN_TYPE, asset.ReturnType.ALL);
    try {
      const found = await asset.query(query);
      return newDecoder(false)(found[0].get(asset.Tag.SECRET) as Uint8Array, false);
    } catch (failure) {
      ignoreAbsence(failure);
      return undefined;
    }
  }

  async write(alias: string, secret: string): Promise<void> {
    const attributes = named(alias);
    attributes.set(asset.Tag.SECRET, encode(secret));
    attributes.set(asset.Tag.ACCESSIBILITY, asset.Accessibility.DEVICE_FIRST_UNLOCKED);
    attributes.set(asset.Tag.CONFLICT_RESOLUTION, asset.ConflictResolution.OVERWRITE);
    try {
      await asset.add(attributes);
    } catch (failure) {
      throw toError(failure);
    }
  }

  remove(alias: string): Promise<void> {
    return asset.remove(named(alias)).catch(ignoreAbsence);
  }
}
