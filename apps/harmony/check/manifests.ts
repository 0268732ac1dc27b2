import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import JSON5 from 'json5';
import type { Finding, Project } from './project.ts';

const SCHEMAS: Record<string, RegExp> = {
  'official-app': /^AppScope\/app\.json5$/,
  'official-module': /\/module\.json5$/,
  'official-pages': /\/main_pages\.json$/,
  'community-build-profile-project': /^build-profile\.json5$/,
  'community-build-profile-module': /\/build-profile\.json5$/,
  'community-hvigor-config': /\/hvigor-config\.json5$/,
  'community-oh-package': /\/oh-package\.json5$/,
  'community-element': /\/element\/\w+\.json$/,
};

/** Every manifest parses. The other checks read them, so this one comes first. */
export function* checkManifestSyntax(project: Project): Generator<Finding> {
  for (const file of project.matching(/(?<!rawfile\/.*)\.json5?$/)) {
    try {
      (file.endsWith('5') ? JSON5 : JSON).parse(project.read(file));
    } catch (error) {
      yield { file, message: (error as Error).message };
    }
  }
}

/** Every file that a manifest names is there. */
export function* checkManifestPaths(project: Project): Generator<Finding> {
  const named = (file: string, pattern: RegExp): string[] =>
    [...project.read(file).matchAll(pattern)].map(([, name]) => name ?? '');
  for (const file of project.matching(/\.json5$|\/main_pages\.json$/)) {
    const targets = [
      ...named(file, /"(?:(?:srcPath|srcEntry|main)": *"|file:)([^"]+)"/g),
      ...named(file, /"(pages\/[^"]+)"/g).map((page) => `../../../ets/${page}.ets`),
    ];
    for (const target of targets.map((name) => path.posix.join(file, '..', name))) {
      if (!project.has(target)) yield { file, message: `It names ${target}, which does not exist.` };
    }
  }
}

export function* checkSchemas(project: Project, folder: string): Generator<Finding> {
  for (const [name, pattern] of Object.entries(SCHEMAS)) {
    const ajv = new Ajv({ strict: false, unicodeRegExp: false, validateSchema: false, logger: false });
    const validate = ajv.compile(JSON.parse(readFileSync(path.join(folder, `${name}.json`), 'utf8')));
    for (const file of project.matching(pattern)) {
      // The official schema is OpenHarmony's, which calls a phone "default".
      const manifest = JSON5.parse(project.read(file), (_, value) => (value === 'phone' ? 'default' : value));
      if (!validate(manifest)) yield { file, message: ajv.errorsText(validate.errors, { dataVar: '' }) };
    }
  }
}
