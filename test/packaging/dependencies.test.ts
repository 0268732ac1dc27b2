import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { parseSync, Visitor } from 'rolldown/utils';
import { expect, test } from 'vitest';
import { LIBRARIES, manifestOf, ROOT } from './npm.ts';

/** `require`, under any name that a bundler gives it, and the two ways to ask where a package is. */
const LOADER =
  /^(_*require(\$\d+)?(\.resolve)?|import\.meta\.resolve|createRequire\S*\(import\.meta\.url\)(\.resolve)?)$/;

/** The packages that the JavaScript in a folder imports, requires or looks up by name. */
function packagesLoadedBy(folder) {
  const specifiers = new Set();
  const add = (node) => specifiers.add(node?.value ?? node?.quasis?.[0].value.cooked);
  const addSource = ({ source }) => add(source);
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => /^(?!browser\b).*\.js$/.test(name))) {
    const code = readFileSync(path.join(folder, file), 'utf8');
    new Visitor({
      ImportDeclaration: addSource,
      ImportExpression: addSource,
      ExportAllDeclaration: addSource,
      ExportNamedDeclaration: addSource,
      CallExpression: ({ callee, arguments: [first] }) =>
        LOADER.test(code.slice(callee.start, callee.end)) && add(first),
    }).visit(parseSync(file, code).program);
  }
  const bare = [...specifiers].filter((name) => /^[@a-z]/.test(name ?? '') && !/^\w+:/.test(name) && !isBuiltin(name));
  return [...new Set(bare.map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]))].sort();
}

test("the root's dependencies are exactly what the built server loads", () => {
  expect(packagesLoadedBy(path.join(ROOT, 'dist/server'))).toEqual(Object.keys(manifestOf(ROOT).dependencies).sort());
});

test.for(LIBRARIES.map((folder) => [path.basename(folder), folder]))('%s declares what it loads', ([, folder]) => {
  const { dependencies, peerDependencies } = manifestOf(folder);
  const declared = Object.keys({ ...dependencies, ...peerDependencies });
  expect(packagesLoadedBy(path.join(folder, 'dist')).filter((name) => !declared.includes(name))).toEqual([]);
});
