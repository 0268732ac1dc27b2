import { fileIo } from '@kit.CoreFileKit';
import type { SavedFiles } from '../dist/core';
import { appContext } from './appContext';
import { toError } from './failure';

/** Runs `action` on one of the library's folders, which is made if need be. */
async function inFolder<Result>(folder: string, action: (path: string) => Promise<Result>): Promise<Result> {
  try {
    const path = `${appContext().filesDir}/mortise/${folder}`;
    if (!fileIo.accessSync(path)) {
      fileIo.mkdirSync(path, true);
    }
    return await action(path);
  } catch (failure) {
    throw toError(failure);
  }
}

export class PrivateFiles implements SavedFiles {
  list(folder: string): Promise<string[]> {
    return inFolder(folder, (path: string) => fileIo.listFile(path));
  }

  read(folder: string, name: string): Promise<string> {
    return inFolder(folder, (path: string) => fileIo.readText(`${path}/${name}`));
  }

  /** The system may kill the app at any moment, so the text goes to a draft that then takes the file's name. */
  write(folder: string, name: string, text: string): Promise<void> {
    return inFolder(folder, async (path: string): Promise<void> => {
      const draft = `${path}/${name}.draft`;
      const file = await fileIo.open(draft, fileIo.OpenMode.WRITE_ONLY | fileIo.OpenMode.CREATE | fileIo.OpenMode.TRUNC);
      try {
        await fileIo.write(file.fd, text);
        await fileIo.fsync(file.fd);
      } finally {
        fileIo.closeSync(file);
      }
      await fileIo.rename(draft, `${path}/${name}`);
    });
  }

  remove(folder: string, name: string): Promise<void> {
    return inFolder(folder, async (path: string): Promise<void> => {
      if (fileIo.accessSync(`${path}/${name}`)) {
        await fileIo.unlink(`${path}/${name}`);
      }
    });
  }
}
