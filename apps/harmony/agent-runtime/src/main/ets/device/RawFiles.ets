import type { BusinessError } from '@kit.BasicServicesKit';
import type { BundledFiles } from '../dist/core';
import { appContext } from './appContext';
import { toError } from './failure';

const NO_SUCH_PATH = 9001005;

function explain(failure: BusinessError): Error {
  return failure.code === NO_SUCH_PATH ? new Error('It is not in src/main/resources/rawfile.') : toError(failure);
}

export class RawFiles implements BundledFiles {
  async read(path: string): Promise<Uint8Array> {
    try {
      return await appContext().resourceManager.getRawFileContent(path);
    } catch (failure) {
      throw explain(failure);
    }
  }

  async list(folder: string): Promise<string[]> {
    try {
      return await appContext().resourceManager.getRawFileList(folder);
    } catch (failure) {
      throw explain(failure);
    }
  }

  isFolder(path: string): boolean {
    try {
      return path === '' || appContext().resourceManager.isRawDir(path);
    } catch (failure) {
      throw explain(failure);
    }
  }
}
