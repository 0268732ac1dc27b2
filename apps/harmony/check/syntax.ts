import ts from 'typescript';
import type { Finding, Project } from './project.ts';

/** The built-in components that the project uses. The parser must be told which may be followed by a block. */
export const BUILT_IN = `Button Checkbox Column Divider Flex Image List ListItem LoadingProgress Row Scroll Select
  Slider Span Stack Text TextArea TextInput Video`.split(/\s+/);

/** Enough to parse this project. An SDK has the whole list. */
export const ETS_SYNTAX = {
  render: { method: ['build'], decorator: ['Builder'] },
  components: BUILT_IN,
  extend: { decorator: ['Extend'], components: [{ name: 'Text', type: 'TextAttribute', instance: 'TextInstance' }] },
  styles: { decorator: 'Styles', component: { name: 'Common', type: 'T', instance: 'CommonInstance' } },
  syntaxComponents: { paramsUICallback: ['ForEach', 'LazyForEach'], attrUICallback: [] },
  customComponent: 'CustomComponent',
  propertyDecorators: [],
  emitDecorators: [],
} as unknown as ts.EtsOptions;

export function parseSources(project: Project): ts.SourceFile[] {
  return project.matching(/\.ets$/).map((file) =>
    ts.createSourceFile(file, project.read(file), ts.ScriptTarget.ES2021, true, ts.ScriptKind.ETS, {
      ets: ETS_SYNTAX,
    }),
  );
}

/** `node` and all that is inside it. */
export function nodesIn(node: ts.Node): ts.Node[] {
  const nodes = [node];
  for (const next of nodes) next.forEachChild((child) => void nodes.push(child));
  return nodes;
}

export function decoratorsOf(node: ts.Node): string[] {
  return ts.getAllDecorators(node).map((decorator) => /\w+/.exec(decorator.getText())?.[0] ?? '');
}

export function findingAt(node: ts.Node, message: string): Finding {
  const source = node.getSourceFile();
  return { file: source.fileName, line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1, message };
}
