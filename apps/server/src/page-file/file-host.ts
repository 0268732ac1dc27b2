import { messageOf } from '@mortise/agent';
import { catalog as builtInCatalog } from '@mortise/materials/catalog';
import {
  type Catalog,
  externalEdits,
  type Page,
  type PageFile,
  type PageHost,
  type PageOperation,
  readMaterials,
  readPageFile,
} from '@mortise/pages';
import { type FileFormat, FileStore, openFile } from '../files/file-store.ts';
import { readText } from './read-text.ts';

/** One page in a file that others may edit too. */
export class FileHost extends FileStore<Page, PageOperation, PageFile> implements PageHost {
  /** Nothing runs a file's code until a person opens or builds it. */
  readonly isolatesCode = true;

  /** Rejects if the file cannot be read as a page. An absent file is an empty page until the first commit. */
  static async open(file: string, materialsFile?: string): Promise<FileHost> {
    const catalog = materialsFile === undefined ? builtInCatalog : await loadMaterials(materialsFile);
    const format: FileFormat<Page, PageOperation, PageFile> = {
      noun: 'page',
      parse: (text, previous) => readPageFile(text, catalog, previous),
      documentOf: ({ page }) => page,
      externalEdits,
    };
    return new FileHost(file, format, await openFile(file, format));
  }

  get catalog(): Catalog {
    return this.contents.parsed.catalog;
  }
}

async function loadMaterials(file: string): Promise<Catalog> {
  try {
    const text = await readText(file);
    if (text === undefined) throw new Error('There is no such file.');
    return readMaterials(text);
  } catch (cause) {
    throw new Error(`${file} cannot be read as materials. ${messageOf(cause)}`, { cause });
  }
}
