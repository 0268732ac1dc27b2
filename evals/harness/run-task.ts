import assert from 'node:assert/strict';
import { messageOf, type Usage } from '@mortise/agent';
import type { EditResponse, PageDetail } from '../../apps/server/src/api/schemas.ts';
import { findDamage } from '../judge/damage.ts';
import { visit } from '../judge/view.ts';
import { Workflows } from '../judge/workflows.ts';
import { converse } from './converse.ts';
import { countFirstTries } from './first-tries.ts';
import { setUp } from './set-up.ts';
import type { Stage } from './stage.ts';
import type { Task } from './task.ts';

export interface TaskResult extends Usage {
  name: string;
  passed: boolean;
  /** Why what was asked for is not there. */
  fault?: string;
  /** What changed that should not have. */
  damage: string[];
  answer: string;
  edits: number;
  validEdits: number;
  modelCalls: number;
  /** From the request to the last reply. Judging is not counted. */
  seconds: number;
}

/** Rejects only if the task could not be set up. Whatever goes wrong after that fails the task. */
export async function runTask(stage: Stage, task: Task, corpus?: string): Promise<TaskResult> {
  const { api, browser, receiver } = stage;
  const { pageId, conversationId } = await setUp(api, task, corpus);
  const before = await api.contents();
  const { revision } = await api.page(pageId);
  const { name, meanwhile, clarification } = task;
  const counts = { edits: 0, validEdits: 0, modelCalls: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0 };
  const result: TaskResult = { name, passed: false, damage: [], answer: '', seconds: 0, ...counts };

  async function editMeanwhile(): Promise<void> {
    const edited = await api.call<EditResponse>('POST', `/pages/${pageId}/edits`, { ops: meanwhile });
    assert(edited.revision === revision + 1, 'The agent wrote before the person could, so the task showed nothing.');
    // From here on the person's edit is part of what the agent must leave alone.
    const { page } = await api.call<PageDetail>('GET', `/pages/${pageId}/history/${edited.revision}`);
    before.pages[pageId] = page;
  }

  try {
    const started = performance.now();
    const request = task.request.replaceAll('{receiver}', receiver.url);
    const { answer, askedBeforeChanging, error, results, modelCalls, usage } = await converse(
      api,
      conversationId,
      request,
      { clarification, onRead: meanwhile && editMeanwhile },
    ).finally(() => {
      result.seconds = Math.round(performance.now() - started) / 1000;
    });
    Object.assign(result, { answer, modelCalls }, usage, countFirstTries(results));
    result.damage = findDamage(before, await api.contents(), task.may);
    assert(!error, `The run failed: ${error}`);
    assert(askedBeforeChanging || !clarification, 'The agent did not ask what was meant before it acted.');
    await task.check({
      answer,
      page: (await api.page(pageId)).page,
      visit: () => visit(stage, pageId),
      rows: (table) => api.rows(table),
      workflows: new Workflows(stage),
    });
    return { ...result, passed: result.damage.length === 0 };
  } catch (error) {
    return { ...result, fault: messageOf(error) };
  } finally {
    await Promise.all(browser.pages().map((tab) => tab.close()));
    receiver.bodies.length = 0;
  }
}
