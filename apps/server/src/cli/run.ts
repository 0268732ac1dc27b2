import { Console } from 'node:console';
import { createInterface } from 'node:readline/promises';
import { AgentError, type AgentEvent, emptyChat, reduceChat, TaskStatus, type ValidCall } from '@mortise/agent';
import { workflowAgent } from '@mortise/workflows';
import { bareEnd, failedEnd, type Outcome, runTurn } from '../agent/run-turn.ts';
import { locateDataFolder } from '../data-folder/data-folder.ts';
import { openSettings } from '../data-folder/settings.ts';
import type { LocalModelProgress } from '../local-model/index.ts';
import { loadChoice, NO_MODEL } from '../model/choice.ts';
import { openModel } from '../model/open-model.ts';
import { FileHost } from '../page-file/file-host.ts';
import { randomId } from '../random-id.ts';
import { workflowHost } from '../workflows/host.ts';
import { WorkflowFiles } from '../workflows/workflow-files.ts';
import type { RunOptions } from './command-line.ts';
import { equip } from './equip.ts';
import { printable, printableJson, warn } from './printable.ts';
import { stopSignal } from './stop-signal.ts';
import { TerminalView } from './terminal-view.ts';

const PREPARING = { engine: 'Installing the engine', download: 'Downloading the model', load: 'Loading the model' };

export async function run(options: RunOptions): Promise<number> {
  // What a user's tool logs must not end up in the answer.
  globalThis.console = new Console(process.stderr);
  const signal = stopSignal();
  const view = new TerminalView(options.json ? { write: () => {} } : process.stdout, process.stderr);
  let chat = emptyChat;
  const onEvent = (event: AgentEvent): void => {
    chat = reduceChat(chat, event);
    if (chat.turns[0]) view.show(event, chat.turns[0]);
  };

  const { text, end, caveat } = await takeTurn(options, signal, onEvent).catch(
    (error): Outcome => ({
      text: '',
      end: signal.aborted ? bareEnd('cancelled') : failedEnd(error),
    }),
  );
  onEvent(end);
  view.finish(end);
  if (caveat) warn(caveat);

  const tasks = (chat.turns[0]?.tasks ?? []).map(({ name, tool, status, error }) => ({ name, tool, status, error }));
  if (options.json) {
    const { status, changes, usage, modelCalls, truncated = false, error = null } = end;
    process.stdout.write(`${printableJson({ status, text, truncated, changes, tasks, usage, modelCalls, error })}\n`);
  }
  return end.status === 'completed' && !tasks.some(({ status }) => status === TaskStatus.FAILED) ? 0 : 1;
}

async function takeTurn(
  options: RunOptions,
  signal: AbortSignal,
  onEvent: (event: AgentEvent) => void,
): Promise<Outcome> {
  // The file first: if it cannot be read, no model should be loaded or called.
  const host = options.page === undefined ? undefined : await FileHost.open(options.page, options.materials);
  const files = options.workflow === undefined ? undefined : await WorkflowFiles.open(options.workflow);
  const settings = await openSettings(locateDataFolder(options.data, process.env));
  const choice = await loadChoice(settings, process.env);
  if (!choice) throw new AgentError('not_configured', NO_MODEL);
  const equipment = await equip(options);
  const model = await openModel(choice, { signal, onProgress: reportPreparation() });
  try {
    const kit = await equipment.kit({ designs: host !== undefined && !host.catalog.isForeign && !model.small });
    return await runTurn({
      runId: randomId(),
      start: { message: { role: 'user', content: options.request }, history: [] },
      model,
      kit,
      planning: true,
      page: host && { host, id: host.id, revision: 0 },
      workflow: files && {
        agent: workflowAgent(workflowHost(files, { settings, model: model.model, kit })),
        id: files.id,
      },
      signal,
      onEvent,
      onApproval: (call) => askApproval(call, signal),
    });
  } finally {
    await Promise.all([model.close(), equipment.close()]);
  }
}

/** One line for each step, and for each tenth of a download. */
function reportPreparation(): (progress: LocalModelProgress) => void {
  let last = '';
  return ({ step, done = 0, total }) => {
    const line = `${PREPARING[step]}…${step === 'download' && total ? ` ${Math.floor((done / total) * 10) * 10}%` : ''}`;
    if (line !== last) warn(line);
    last = line;
  };
}

async function askApproval({ name, args }: ValidCall, signal: AbortSignal): Promise<boolean> {
  if (!(process.stdin.isTTY && process.stderr.isTTY)) {
    warn(`${name} needs approval, and there is no terminal to ask on.`);
    return false;
  }
  // The terminal does its own line editing, so Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const unanswered = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  try {
    const answer = lines.question(`${printable(`Run ${name}`)} with ${printableJson(args)}? [y/N] `, { signal });
    return /^y(es)?$/i.test((await Promise.race([answer, unanswered])).trim());
  } catch {
    return false;
  } finally {
    lines.close();
  }
}
