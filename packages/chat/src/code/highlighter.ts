import { createJavaScriptRegexEngine } from '@shikijs/engine-javascript';
import { codeToTokensBase, createShikiPrimitive, getLastGrammarState } from '@shikijs/primitive';
import { GRAMMARS, type Language, languageNamed } from './languages.ts';

export interface ColouredLine {
  /** `kind` names a `--mortise-code-*` colour, and is absent from plain text. */
  spans: { text: string; kind?: string }[];
  /** Where the grammar stands after this line, such as inside a comment. */
  state?: ReturnType<typeof getLastGrammarState>;
}

export type Highlighter = (line: string, previous: ColouredLine | undefined) => ColouredLine;

/** A longer line is minified, and a grammar can take seconds over it. */
const LONGEST_LINE = 1000;

const SCOPES = {
  comment: 'comment, punctuation.definition.comment',
  keyword: 'keyword, storage, variable.language, markup.heading',
  string: 'string, markup.inline.raw, markup.inserted',
  constant: 'constant, keyword.other.unit, support.type.property-name, entity.other.attribute-name',
  function: 'entity.name.function, support.function, meta.function-call.generic',
  type: 'entity.name.type, entity.name.tag, entity.other.inherited-class, support.type, support.class',
  deleted: 'markup.deleted',
  plain: 'keyword.operator, meta.template.expression, meta.embedded, string.unquoted.argument',
};

// Shiki hands on a colour that is no hex code as it stands, so each "colour" here is the name of a kind.
const theme = {
  name: 'kinds',
  fg: 'plain',
  bg: 'plain',
  settings: Object.entries(SCOPES).map(([foreground, scope]) => ({ scope, settings: { foreground } })),
};
// Native regular expressions need neither WebAssembly nor `eval`, which a strict policy forbids.
const shiki = createShikiPrimitive({
  engine: createJavaScriptRegexEngine({ forgiving: true }),
  themes: [theme],
  langs: [],
});

const highlighters = new Map<Language, Highlighter>();

/** The highlighter for a code block's language, if its grammar has been fetched. */
export function loadedHighlighter(name: string): Highlighter | undefined {
  const language = languageNamed(name);
  return language && highlighters.get(language);
}

export async function loadHighlighter(name: string): Promise<void> {
  const lang = languageNamed(name);
  if (!lang || highlighters.has(lang)) return;
  await shiki.loadLanguage(GRAMMARS[lang]);
  highlighters.set(lang, (line, previous) => {
    const options = { lang, grammarState: previous?.state, tokenizeMaxLineLength: LONGEST_LINE, tokenizeTimeLimit: 0 };
    const tokens = codeToTokensBase(shiki, line, options);
    const spans = tokens
      .flat()
      .map(({ content, color }) => ({ text: content, kind: (color !== 'plain' && color) || undefined }));
    return { spans, state: getLastGrammarState(shiki, tokens) };
  });
}
