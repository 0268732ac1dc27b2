import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** The events of each real provider's stream in the corpus, by file name. None without MORTISE_CORPUS. */
export function readRecordings(): Map<string, string[]> {
  const corpus = process.env.MORTISE_CORPUS;
  if (!corpus) return new Map();
  const folder = path.join(corpus, 'streams');
  const names = readdirSync(folder).filter((name) => /\.(sse|txt)$/.test(name));
  return new Map(
    names.map((name) => {
      const text = readFileSync(path.join(folder, name), 'utf8').trim();
      const events = name.endsWith('.sse')
        ? text.split(/\r?\n\r?\n/)
        : [...text.split('\n'), '[DONE]'].map((line) => `data: ${line}`);
      return [name, events.map((event) => `${event}\n\n`)];
    }),
  );
}

export function toolNamesIn(recordings: Map<string, string[]>): string[] {
  const calls = [...recordings.values()].flat().filter((event) => event.includes('"tool_calls"'));
  const names = calls.flatMap((event) => [...event.matchAll(/"name": ?"([^"]+)"/g)].map(([, name = '']) => name));
  return [...new Set(names)];
}
