import type { AgentEvent } from '@mortise/agent';
import { ADD_TOOL, EDIT_TOOL, LIVE_TOOL, TEST_TOOL } from './tool-parts.ts';

const UNTESTED = {
  en: 'The workflow has not passed a test since its last change.',
  zh: '工作流在最后一次修改后尚未通过测试。',
};

/** Follows a turn's events, because a model may say that a workflow works without having run it. */
export class TestWatch {
  private isUntested = false;

  hear(event: AgentEvent): void {
    if (event.type !== 'tool_call_end') return;
    const { name, isError, changes = [] } = event.result;
    if ((name === EDIT_TOOL || name === ADD_TOOL) && changes.length > 0) this.isUntested = true;
    // A later test that fails takes nothing back: it may be one of bad input.
    if ((name === TEST_TOOL || name === LIVE_TOOL) && !isError) this.isUntested = false;
  }

  /** What the user must be told, whatever the model says. It is in the language of `answer`. */
  caveat(answer: string): string | undefined {
    return this.isUntested ? UNTESTED[/\p{Script=Han}/u.test(answer) ? 'zh' : 'en'] : undefined;
  }
}
