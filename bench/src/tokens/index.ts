import { countUi } from './count.ts';
import { catchFirstRequest, countFixedPrompt } from './fixed-prompt.ts';
import { readOriginals } from './originals.ts';

const corpus = process.env.MORTISE_CORPUS;
if (corpus) {
  const table = Object.fromEntries(readOriginals(corpus).map((ui) => [ui.name, countUi(ui)]));
  const total: Record<string, number> = {};
  for (const [column, count] of Object.values(table).flatMap(Object.entries))
    total[column] = (total[column] ?? 0) + count;
  console.log('o200k tokens to build each UI');
  console.table({ ...table, total });
} else console.log("Set MORTISE_CORPUS to count the OpenUI benchmark's UIs too.");

console.log('o200k tokens that the studio sends on every call');
console.table(countFixedPrompt(await catchFirstRequest()));
