import { catalog as builtInCatalog } from '@mortise/materials/catalog';
import {
  type Catalog,
  externalEdits,
  type Page,
  type PageFile,
  type PageHost,
  type PageOperation,
  readPageFile,
} from '@mortise/pages';
import { type FileFormat, FileStore, openFile } from '../files/file-store.ts';

const format: FileFormat<Page, PageOperation, PageFile> = {
  noun: 'page',
  parse: (text, previous) => readPageFile(text, builtInCatalog, previous),
  documentOf: ({ page }) => page,
  externalEdits,
};

/** One page in a file that others may edit too. */
export class FileHost extends FileStore<Page, PageOperation, PageFile> implements PageHost {
  /** Nothing runs a file's code until a person opens or builds it. */
  readonly isolatesCode = true;

  /** Rejects if the file cannot be read as a page. An absent file is an empty page until the first commit. */
  static async open(file: string): Promise<FileHost> {
    return new FileHost(file, format, await openFile(file, format));
  }

  get catalog(): Catalog {
    return this.contents.parsed.catalog;
  }
}
