import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { decoratorsOf, ETS_SYNTAX } from '../check/syntax.ts';

const ts = createRequire(new URL('../check/', import.meta.url))('typescript');
const transpiled = new Map();

/** Views need ArkUI, so each struct and builder is left as an empty class of its name. */
const withoutViews = () => (source) =>
  ts.factory.updateSourceFile(
    source,
    source.statements.map((node) =>
      ts.isStructDeclaration(node) || decoratorsOf(node).includes('Builder')
        ? ts.factory.createClassDeclaration(
            [ts.factory.createToken(ts.SyntaxKind.ExportKeyword)],
            node.name.text,
            [],
            [],
            [],
          )
        : node,
    ),
  );

/** An `.ets` file as JavaScript, by ArkTS's own compiler. */
export function transpile(fileName) {
  const compilerOptions = { target: 'es2021', module: 'es2020', experimentalDecorators: true, ets: ETS_SYNTAX };
  const options = { fileName, compilerOptions, transformers: { before: [withoutViews] } };
  if (!transpiled.has(fileName)) transpiled.set(fileName, ts.transpileModule(readFileSync(fileName, 'utf8'), options));
  return transpiled.get(fileName).outputText;
}
