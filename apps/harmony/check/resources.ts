import path from 'node:path';
import JSON5 from 'json5';
import type { Finding, Project } from './project.ts';

/** Every text has a translation, and every colour a dark twin. */
const VARIANTS: Record<string, string> = { string: 'zh_CN', color: 'dark' };
const REFERENCE = /\$r\(\s*['"]app\.(\w+)\.(\w+)['"]\s*\)|"\$(\w+):(\w+)"|\$r\(/g;
const PERMISSION = /ohos\.permission\.\w+|@kit\.NetworkKit/g;

/** As `base string.save`. A module also sees the app's resources, unless it is the library. */
function declaredFor(project: Project, module: string): Set<string> {
  const roots = module === 'agent-runtime' ? module : `${module}|AppScope`;
  return new Set(
    project.matching(new RegExp(`^(${roots})/.*resources/(?!rawfile)`)).flatMap((file) => {
      const [variant, kind] = file.split('/').slice(-3);
      if (kind !== 'element') return `${variant} ${kind}.${path.parse(file).name}`;
      const groups = Object.entries<{ name: string }[]>(JSON.parse(project.read(file)));
      return groups.flatMap(([type, entries]) => entries.map(({ name }) => `${variant} ${type}.${name}`));
    }),
  );
}

function* matchesIn(
  project: Project,
  file: string,
  pattern: RegExp,
): Generator<[RegExpExecArray, Omit<Finding, 'message'>]> {
  const text = project.read(file);
  for (const match of text.matchAll(pattern))
    yield [match, { file, line: text.slice(0, match.index).split('\n').length }];
}

export function* checkResources(project: Project): Generator<Finding> {
  for (const module of new Set(project.files.map((file) => file.replace(/\/.*/, '')))) {
    const declared = declaredFor(project, module);
    for (const file of project.matching(new RegExp(`^${module}/.*\\.(ets|json5)$`))) {
      for (const [match, place] of matchesIn(project, file, REFERENCE)) {
        const [type = '', name] = match.slice(1).filter(Boolean);
        const lacking = ['base', VARIANTS[type] ?? 'base'].find(
          (variant) => !declared.has(`${variant} ${type}.${name}`),
        );
        if (!name) yield { ...place, message: "Only a literal $r('app.type.name') can be checked." };
        else if (lacking) yield { ...place, message: `The ${type} "${name}" is not declared in resources/${lacking}.` };
      }
    }
  }
}

/** The app must request what any of its code uses, and give a reason for what the system asks the user about. */
export function* checkPermissions(project: Project): Generator<Finding> {
  const manifest = 'entry/src/main/module.json5';
  const requested: { name: string; reason?: string }[] =
    JSON5.parse(project.read(manifest)).module.requestPermissions ?? [];
  for (const file of project.matching(/\.ets$/)) {
    for (const [[used], place] of matchesIn(project, file, PERMISSION)) {
      const asksUser = used.startsWith('ohos.');
      const needed = asksUser ? used : 'ohos.permission.INTERNET';
      if (requested.some(({ name, reason }) => name === needed && (reason || !asksUser))) continue;
      yield { ...place, message: `${manifest} must request ${needed}${asksUser ? ', with a reason' : ''}.` };
    }
  }
}
