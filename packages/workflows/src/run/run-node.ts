import { messageOf } from '@mortise/agent';
import { isRecord, mapValues, own } from '@mortise/agent/documents';
import { ERROR_PORT, OUT_PORT } from '../document/workflow.ts';
import { type SecretText, showSecretText } from '../expressions/template.ts';
import type { PlannedNode } from '../graph/plan.ts';
import { evaluateSettings } from './evaluate.ts';
import type { Frame } from './frame.ts';
import { asJson, type NodeRecord } from './job.ts';
import { Interruption } from './journal.ts';
import { contextFor } from './node-context.ts';
import { Try } from './try.ts';

const FIRST_BACKOFF_MS = 1_000;
const LONGEST_BACKOFF_MS = 60_000;

/** Tries a node until it succeeds or has no retries left. */
export async function runNode(frame: Frame, planned: PlannedNode): Promise<NodeRecord> {
  const { journal, job } = frame;
  const { id, retries = 0 } = planned.node;
  for (let tries = 1; ; tries++) {
    journal.stopIfCancelled();
    const attempt = new Try(frame, planned, tries);
    if (tries === 1) frame.runtime.onStart?.({ key: attempt.key, workflow: job.workflow, node: id });
    const record: NodeRecord = { key: attempt.key, workflow: job.workflow, node: id, port: ERROR_PORT, tries };
    try {
      const settings = await evaluateSettings(attempt);
      record.input = mapValues(settings, (value, name) => shown(value, own(planned.type.settings, name)?.type));
      return { ...record, ...(await perform(attempt, settings)) };
    } catch (error) {
      if (error instanceof Interruption) throw error;
      journal.stopIfCancelled();
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), LONGEST_BACKOFF_MS);
      const isLast = tries > retries || journal.now + backoff >= (job.deadline ?? Infinity);
      if (isLast) return { ...record, error: messageOf(error) };
      await journal.sleep(attempt.nextStep(), backoff);
    }
  }
}

function shown(value: unknown, type: string | undefined): unknown {
  if (type === 'headers' && isRecord(value)) return mapValues(value, (header) => shown(header, 'url'));
  return type === 'url' && Array.isArray(value) ? showSecretText(value as SecretText) : value;
}

async function perform(
  attempt: Try,
  settings: Record<string, unknown>,
): Promise<Pick<NodeRecord, 'output' | 'port' | 'simulated'>> {
  const { runtime, job } = attempt.frame;
  const { node, type } = attempt.planned;
  const mock = own(runtime.mocks, job.called ? `${job.workflow}.${node.id}` : node.id);
  if (isRecord(mock) && Object.keys(mock).join() === ERROR_PORT) throw new Error(String(mock.error));
  if (mock === undefined && runtime.dry) await type.rehearse?.(settings, runtime.effects);
  const standIn = mock === undefined && runtime.dry ? type.sample?.(settings) : mock;
  const simulated = standIn !== undefined;
  const output = asJson(simulated ? standIn : await type.run(settings, contextFor(attempt)), 'Its output');
  return { output, port: type.route?.(output, settings) ?? OUT_PORT, ...(simulated && { simulated }) };
}
