/** Read access to the file system, for mcp.json and skills. Errors say what is wrong, and leave the path to callers. */
export interface Files {
  /** A UTF-8 file's text, without a byte order mark. */
  readText(path: string, mostBytes: number): Promise<string>;
  /** The names in a folder, sorted. */
  list(folder: string): Promise<string[]>;
  /** Follows links. */
  isFolder(path: string): Promise<boolean>;
  /** The absolute path, with every link followed. */
  locate(path: string): Promise<string>;
  /** An absolute path from its parts. A leading `~` is the home folder. */
  resolve(...parts: string[]): string;
  /** The environment, and the `userHome` and `pathSeparator` that editors add to it. */
  variables(): Record<string, string | undefined>;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).pop() ?? '';
}
