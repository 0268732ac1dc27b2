import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const MODULES = ['entry', 'agent-runtime'];
/** What DevEco Studio and the bundler write. */
const GENERATED = /^(build|dist|oh_modules|BuildProfile\.ets|\..*)$/;

export interface Finding {
  /** Relative to the project. */
  file: string;
  line?: number;
  message: string;
}

/** The sources of a HarmonyOS project, by their paths within it. */
export class Project {
  readonly root: string;
  readonly files: string[];

  constructor(root: string) {
    this.root = root;
    this.files = ['build-profile.json5', 'oh-package.json5', ...['AppScope', 'hvigor', ...MODULES].flatMap(walk)];

    function walk(folder: string): string[] {
      return readdirSync(path.join(root, folder), { withFileTypes: true })
        .filter(({ name }) => !GENERATED.test(name))
        .flatMap((entry) => (entry.isDirectory() ? walk(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));
    }
  }

  matching(pattern: RegExp): string[] {
    return this.files.filter((file) => pattern.test(file));
  }

  has(file: string): boolean {
    return existsSync(path.join(this.root, file));
  }

  read(file: string): string {
    return readFileSync(path.join(this.root, file), 'utf8');
  }
}
