import { messageOf } from '@mortise/agent';
import { mapValues } from '@mortise/agent/documents';
import { carriesSecrets, isFixed, type Setting, valueFault } from '../definition/setting.ts';
import type { Code } from '../expressions/code.ts';
import { fill, quote } from '../expressions/fill.ts';
import { lookUp, select } from '../expressions/values.ts';
import { expressionsOf } from '../graph/compile-node.ts';
import { survivesFailure } from '../graph/plan.ts';
import type { Try } from './try.ts';

const CODE_MS = 5_000;

/** A node's settings as `run` gets them. */
export async function evaluateSettings(attempt: Try): Promise<Record<string, unknown>> {
  const { settings, templates, type } = attempt.planned;
  const results = new Map<Code, unknown>();
  const pending: Code[] = [];
  for (const code of expressionsOf(attempt.planned)) {
    const value = code.path && lookUp(code.path, attempt.frame.values);
    if (value === undefined) pending.push(code);
    else results.set(code, value);
  }
  const computed = await compute(attempt, pending, (code) => `${quote(code)} failed: `);
  for (const [index, code] of pending.entries()) results.set(code, computed[index]);

  return mapValues(settings, (written, name) => {
    const setting = type.settings[name] as Setting;
    if (isFixed(setting)) return written;
    const value = fill(setting, written, templates, results);
    if (value === undefined) throw new Error(`"${name}" has no value: ${written} is undefined. Check the name.`);
    const fault = !carriesSecrets(setting) && valueFault(setting, value);
    if (fault) throw new Error(`"${name}" ${fault}`);
    return value;
  });
}

/**
 * Code gives the same on every replay, so it needs no checkpoint. But whether it runs out of time is chance, so it
 * gets one where a failure would lead down another path.
 */
export async function compute(attempt: Try, codes: Code[], blame: (code: Code) => string): Promise<unknown[]> {
  if (codes.length === 0) return [];
  const { runtime, journal, values } = attempt.frame;
  const timeoutMs = attempt.timeLeft(CODE_MS);
  const work = async (): Promise<{ value?: unknown }[]> => {
    const results: { value?: unknown }[] = [];
    for (const [index, code] of codes.entries()) {
      // A node that was skipped, or of which nothing is read, is still a variable.
      const absent = Object.fromEntries(code.freeNames.map((name) => [name, undefined]));
      const variables = { ...absent, ...select(code.references, values) };
      const evaluation = { body: code.body, variables, now: journal.now, seed: `${attempt.key} ${index}`, timeoutMs };
      try {
        results.push({ value: await runtime.sandbox.evaluate(evaluation, runtime.signal) });
      } catch (error) {
        throw new Error(blame(code) + messageOf(error));
      }
    }
    return results;
  };
  const recorded = survivesFailure(attempt.planned.node);
  const results = await (recorded ? journal.record(attempt.nextStep(), work, { movesClock: false }) : work());
  return results.map(({ value }) => value);
}
