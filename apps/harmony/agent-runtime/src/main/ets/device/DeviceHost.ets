import { deviceInfo } from '@kit.BasicServicesKit';
import { i18n } from '@kit.LocalizationKit';
import type { BundledFiles, Decode, Host, HostListener, HostRequest, SavedFiles, Secrets } from '../dist/core';
import { AssetSecrets } from './AssetSecrets';
import { PrivateFiles } from './PrivateFiles';
import { RawFiles } from './RawFiles';
import { streamRequest } from './streamRequest';
import { encode, newDecoder } from './utf8';

/** All that the core asks of the device. */
export class DeviceHost implements Host {
  readonly bundled: BundledFiles = new RawFiles();
  readonly saved: SavedFiles = new PrivateFiles();
  readonly secrets: Secrets = new AssetSecrets();

  request(request: HostRequest, listener: HostListener): () => void {
    return streamRequest(request, listener);
  }

  newDecoder(fatal: boolean): Decode {
    return newDecoder(fatal);
  }

  encode(text: string): Uint8Array {
    return encode(text);
  }

  /** This goes to the model's provider, so it holds nothing that identifies one device. */
  deviceInfo(): Record<string, string> {
    return {
      'platform': 'HarmonyOS',
      'system': deviceInfo.osFullName,
      'apiVersion': `${deviceInfo.sdkApiVersion}`,
      'type': deviceInfo.deviceType,
      'brand': deviceInfo.brand,
      'model': deviceInfo.marketName,
      'language': i18n.System.getSystemLanguage(),
    };
  }
}
