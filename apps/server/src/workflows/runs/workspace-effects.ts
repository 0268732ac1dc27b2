import type { Effects } from '@mortise/workflows';
import type { Workspace } from '../../store/store.ts';
import { tableEffect, writeCheck } from './table-effect.ts';

/** The machine's effects as a workspace has them: with its tables, and with the model on its meter. */
export function effectsIn(workspace: Workspace, effects: Effects): Effects {
  const model = effects.model && workspace.meter.attach(effects.model, 'workflow');
  return { ...effects, model, tables: tableEffect(workspace), checkWrite: writeCheck(workspace) };
}
