import { Problem, useAttempt } from '@mortise/chat';
import type { ModelStatus } from '@mortise/server/api';
import { CircleCheck, Cpu, Terminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isOperator } from '../accounts/standing.ts';
import { useAccountText } from '../accounts/text.ts';
import { Button } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { useText } from '../preferences/preferences.ts';
import { EndpointForm } from './endpoint-form.tsx';
import { formatBytes, Preparation } from './preparation.tsx';
import type { ModelControl } from './use-model.ts';
import './model-settings.css';

/** The first-run screen, and later the settings. */
export function ModelSettings({ model, onSaved }: { model: ModelControl; onSaved?(): void }): ReactNode {
  const text = useText().model;
  const [kind, setKind] = useState(model.status.kind ?? 'endpoint');
  const { operatorsModel } = useAccountText();
  if (!isOperator()) return <p className="secondary">{operatorsModel}</p>;
  if (model.status.source === 'environment') return <FromEnvironment status={model.status} />;
  return (
    <div className="stack model-settings">
      <Choice
        label={text.kind}
        value={kind}
        onChange={setKind}
        options={[
          { value: 'endpoint', label: text.endpoint },
          { value: 'local', label: text.local },
        ]}
      />
      {/* Hidden and not removed, so a look at the other choice loses nothing that was typed. */}
      <div hidden={kind !== 'endpoint'}>
        <EndpointForm model={model} onSaved={onSaved} />
      </div>
      {kind === 'local' && <LocalModel model={model} />}
    </div>
  );
}

function LocalModel({ model: { status, save } }: { model: ModelControl }): ReactNode {
  const text = useText();
  const attempt = useAttempt();
  const chosen = status.kind === 'local';
  const start = (): Promise<void> => attempt.run(() => save({ kind: 'local' }));
  return (
    <>
      <div className="model-card">
        <Cpu />
        <div>
          <strong>{status.local.name}</strong>
          <p>{text.model.localDetail(formatBytes(status.local.bytes))}</p>
        </div>
      </div>
      <Preparation status={status}>
        <Button busy={attempt.busy} onClick={start}>
          {text.tryAgain}
        </Button>
      </Preparation>
      {attempt.failure && <Problem title={text.notSaved} detail={attempt.failure} />}
      {chosen && status.state === 'ready' && (
        <p className="model-success" role="status">
          <CircleCheck />
          {text.model.inUse}
        </p>
      )}
      {!chosen && (
        <div className="button-row">
          <Button tone="primary" busy={attempt.busy} onClick={start}>
            {text.model.download}
          </Button>
        </div>
      )}
    </>
  );
}

function FromEnvironment({ status }: { status: ModelStatus }): ReactNode {
  const text = useText().model;
  return (
    <div className="stack">
      <div className="model-card">
        <Terminal />
        <div>
          <strong>{status.model}</strong>
          <p>{status.baseUrl}</p>
        </div>
      </div>
      <Preparation status={status} />
      <p className="secondary">{text.fromEnvironment}</p>
    </div>
  );
}
