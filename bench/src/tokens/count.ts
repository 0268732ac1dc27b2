import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { convertUi } from './convert.ts';
import { contentOf, type OriginalUi } from './originals.ts';
import { type Habits, writeMarkup } from './write-markup.ts';

/** As the prompt asks. */
export const asAsked: Habits = { quote: "'", indented: false };

/** The arguments of the one call that builds a UI, as the model sends them. */
export function callArguments({ tree }: OriginalUi, habits: Habits = asAsked): string {
  return JSON.stringify({ ops: [{ op: 'insert', markup: writeMarkup(convertUi(tree), habits) }] });
}

export function countUi(ui: OriginalUi): Record<string, number> {
  return {
    'OpenUI Lang': countTokens(ui.source),
    Mortise: countTokens(callArguments(ui)),
    'Mortise, double quotes and indented': countTokens(callArguments(ui, { quote: '"', indented: true })),
    'content alone': countTokens(contentOf(ui.tree).join(' ')),
  };
}
