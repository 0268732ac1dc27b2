import type { Tool } from '@mortise/agent';
import { type CheckSurroundings, checkTool } from '@mortise/pages';
import type { OpenPage } from '../agent/run-turn.ts';

const UNCHECKED = {
  en: 'The layout was not checked, because no canvas was attached.',
  zh: '没有连接画布，因此未检查布局。',
};

export interface TurnCheck {
  tool: Tool;
  /** What the user must be told, whatever the model says. It is in the language of `answer`. */
  caveat(answer: string): string | undefined;
}

export function turnCheck({ host, id, revision }: OpenPage, runId: string, around: CheckSurroundings = {}): TurnCheck {
  let isUnchecked = false;
  const inspect: CheckSurroundings['inspect'] = async (call) => {
    const inspection = await around.inspect?.(call);
    isUnchecked = !inspection;
    return inspection;
  };
  return {
    tool: checkTool(host, { pageId: id, turn: runId, revision }, { ...around, inspect }),
    caveat: (answer) => (isUnchecked ? UNCHECKED[/\p{Script=Han}/u.test(answer) ? 'zh' : 'en'] : undefined),
  };
}
