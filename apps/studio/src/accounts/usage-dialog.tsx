import { Problem } from '@mortise/chat';
import type { MonthlyUse } from '@mortise/server/api';
import { type ReactNode, useCallback, useState } from 'react';
import type { Api } from '../api/api.ts';
import { Dialog } from '../controls/dialog.tsx';
import { Field } from '../controls/fields.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { Loading } from '../controls/placeholder.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import type { Standing } from './standing.ts';
import { useAccountText } from './text.ts';

/** The month's tokens, for any member, and their cap, for the operator to set. */
export function UsageDialog({ api, account, workspace, onClose }: Standing & { api: Api; onClose(): void }): ReactNode {
  const [{ usage: text }, common] = [useAccountText(), useText()];
  const { value, failure } = useLoaded(useCallback(() => api.json<MonthlyUse>('GET', '/usage'), [api]));
  const [typed, setTyped] = useState<string>();
  const frame = { title: text.title, look: 'narrow', onClose } as const;
  const summary = value ? (
    <Summary {...value} />
  ) : failure ? (
    <Problem title={common.notLoaded} detail={failure} />
  ) : (
    <Loading />
  );
  if (!account.isOperator) return <Dialog {...frame}>{() => summary}</Dialog>;

  const save = (): Promise<unknown> =>
    api.request('PUT', `/usage/workspaces/${workspace.id}/cap`, { tokens: typed ? Number(typed) : null });
  return (
    // Saving the cap as shown would turn the server's default into the workspace's own.
    <FormDialog {...frame} disabled={typed === undefined} onSubmit={save}>
      {summary}
      <Field
        label={text.cap}
        type="number"
        min={0}
        placeholder={text.noCap}
        value={typed ?? value?.cap ?? ''}
        onText={setTyped}
      />
    </FormDialog>
  );
}

function Summary({ tokens, cap }: MonthlyUse): ReactNode {
  const { usage: text } = useAccountText();
  const used = tokens.toLocaleString();
  return (
    <div>
      <p>{cap === null ? text.used(used) : text.usedOf(used, cap.toLocaleString())}</p>
      <p className="entry-note">{text.detail}</p>
    </div>
  );
}
