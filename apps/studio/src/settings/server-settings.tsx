import { Problem, useAttempt } from '@mortise/chat';
import type { ServerStatus } from '@mortise/server/api';
import { ChevronRight, Plug } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { canChange } from '../accounts/standing.ts';
import { useAccountText } from '../accounts/text.ts';
import type { Api } from '../api/api.ts';
import { Button } from '../controls/buttons.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import { beginSignIn } from './mcp-sign-in.ts';
import { ServerForm } from './server-form.tsx';
import { SettingList } from './setting-list.tsx';
import { SettingRow } from './setting-row.tsx';

const POLL_MS = 1000;

export function ServerSettings({ api }: { api: Api }): ReactNode {
  const text = useText().servers;
  const { value, failure, reload } = useLoaded(useCallback(() => api.listServers(), [api]));
  const [editing, setEditing] = useState<ServerStatus | 'new'>();
  useEffect(() => {
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  });

  const rows = value?.servers.map((server) => {
    const { name, status, transport, fields } = server;
    const summary = (
      <>
        <i data-status={status} />
        {[text.status[status], transport].filter(Boolean).join(' · ')}
      </>
    );
    return (
      <SettingRow
        key={name}
        {...{ name, summary }}
        enabled={status !== 'disabled'}
        deleteDetail={text.deleteDetail}
        {...(fields &&
          canChange('servers') && {
            onEnable: (enabled: boolean) => api.changeServer(name, { disabled: !enabled }).then(reload),
            onEdit: () => setEditing(server),
            onDelete: () => api.removeServer(name).then(reload),
          })}
      >
        <Details api={api} server={server} onRetry={() => api.reconnectServers().then(reload)} />
      </SettingRow>
    );
  });
  return (
    <>
      <SettingList
        icon={Plug}
        labels={text}
        {...{ rows, failure }}
        problems={value?.problems}
        location={value?.file}
        onAdd={canChange('servers') ? () => setEditing('new') : undefined}
      />
      {editing && (
        <ServerForm
          api={api}
          server={editing === 'new' ? undefined : editing}
          onSaved={reload}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

function Details(props: { api: Api; server: ServerStatus; onRetry(): Promise<void> }): ReactNode {
  const {
    api,
    server: { name, error, tools, wantsSignIn },
    onRetry,
  } = props;
  const { mcpSignIn, notSignedIn } = useAccountText();
  const { servers: text, tryAgain } = useText();
  const retry = useAttempt();
  if (wantsSignIn && canChange('servers')) {
    return (
      <Problem title={notSignedIn} detail={retry.failure ?? error}>
        <Button busy={retry.busy} onClick={() => retry.run(() => beginSignIn(api, name))}>
          {mcpSignIn}
        </Button>
      </Problem>
    );
  }
  if (error) {
    return (
      <Problem title={text.notConnected} detail={retry.failure ?? error}>
        <Button busy={retry.busy} onClick={() => retry.run(onRetry)}>
          {tryAgain}
        </Button>
      </Problem>
    );
  }
  if (tools.length === 0) return null;
  return (
    <details>
      <summary>
        <ChevronRight />
        {text.tools(tools.length)}
      </summary>
      <dl>
        {tools.map(({ name, description, needsApproval }) => (
          <div key={name}>
            <dt>
              <code>{name}</code>
              {needsApproval && <small>{text.asksFirst}</small>}
            </dt>
            <dd className="truncated" title={description}>
              {description}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
