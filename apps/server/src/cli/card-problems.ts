import { messageOf } from '@mortise/agent';
import { A2uiCard } from '@mortise/agent/cards';
import type { McpConfig, Problem } from '@mortise/agent/mcp';

/** The A2UI templates that could not be drawn, whatever their tool returned. */
export async function cardProblems({ cards }: McpConfig): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const card of cards.filter(({ format }) => format === 'a2ui')) {
    await A2uiCard.check(card.template).catch((error) =>
      problems.push({ message: `Card "${card.name}" cannot be drawn: ${messageOf(error)}` }),
    );
  }
  return problems;
}
