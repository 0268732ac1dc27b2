import { type AgentErrorCode, providers } from '@mortise/agent';
import { Problem, useAttempt } from '@mortise/chat';
import type { ConnectionTest, Endpoint } from '@mortise/server/api';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { Field } from '../controls/fields.tsx';
import { useText } from '../preferences/preferences.ts';
import type { ModelControl } from './use-model.ts';

const CUSTOM = 'custom';

export function EndpointForm({ model, onSaved }: { model: ModelControl; onSaved?(): void }): ReactNode {
  const text = useText();
  const { status } = model;
  const [endpoint, setEndpoint] = useState<Endpoint>(() =>
    status.baseUrl ? { baseUrl: status.baseUrl, model: status.model ?? '' } : presetOf(providers[0]?.id),
  );
  const [tested, setTested] = useState<{ endpoint: Endpoint; outcome: ConnectionTest }>();
  const [action, setAction] = useState<'test' | 'save'>('save');
  const attempt = useAttempt();

  const provider = providers.find(({ baseUrl }) => baseUrl === endpoint.baseUrl);
  const keyIsSaved = status.hasKey === true && status.baseUrl === endpoint.baseUrl;
  const needsKey = provider?.needsKey === true && !keyIsSaved;
  // An outcome speaks only of the values that were tested.
  const outcome = tested?.endpoint === endpoint && !attempt.busy ? tested.outcome : undefined;

  const test = async (): Promise<void> => setTested({ endpoint, outcome: await model.test(endpoint) });
  const save = (): Promise<void> => model.save({ kind: 'endpoint', ...endpoint }).then(onSaved);
  const start = (next: 'test' | 'save'): void => {
    setAction(next);
    void attempt.run(next === 'test' ? test : save);
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    start('save');
  };

  return (
    <form className="stack" onSubmit={submit}>
      <Choice
        look="tiles"
        label={text.model.provider}
        value={provider?.id ?? CUSTOM}
        // The key goes too: it must never be sent to a provider that it was not meant for.
        onChange={(id) => setEndpoint(presetOf(id))}
        options={[
          ...providers.map(({ id, name }) => ({ value: id, label: name })),
          { value: CUSTOM, label: text.model.custom },
        ]}
      />
      <Field
        label={text.model.baseUrl}
        type="url"
        required
        placeholder="https://example.com/v1"
        value={endpoint.baseUrl}
        onText={(baseUrl) => setEndpoint({ ...endpoint, baseUrl })}
      />
      <Field
        label={text.model.apiKey}
        type="password"
        required={needsKey}
        placeholder={keyIsSaved ? text.model.keySaved : needsKey ? text.model.keyNeeded : text.model.keyOptional}
        value={endpoint.apiKey ?? ''}
        onText={(apiKey) => setEndpoint({ ...endpoint, apiKey: apiKey || undefined })}
      />
      <Field
        label={text.model.name}
        required
        placeholder={text.model.nameHint}
        value={endpoint.model}
        onText={(name) => setEndpoint({ ...endpoint, model: name })}
      />
      {attempt.failure ? (
        <Problem title={action === 'test' ? text.model.testFailed : text.notSaved} detail={attempt.failure} />
      ) : (
        outcome && <TestOutcome outcome={outcome} />
      )}
      <div className="button-row">
        <Button
          busy={attempt.busy && action === 'test'}
          onClick={(event) => event.currentTarget.form?.reportValidity() && start('test')}
        >
          {text.model.test}
        </Button>
        <Button type="submit" tone="primary" busy={attempt.busy && action === 'save'}>
          {model.firstRun ? text.model.saveAndStart : text.model.save}
        </Button>
      </div>
    </form>
  );
}

function presetOf(id: string | undefined): Endpoint {
  const { baseUrl = '', model = '' } = providers.find((provider) => provider.id === id) ?? {};
  return { baseUrl, model };
}

function TestOutcome({ outcome }: { outcome: ConnectionTest }): ReactNode {
  const { model, chatLabels } = useText();
  if (outcome.ok) {
    return (
      <p className="model-success" role="status">
        <CircleCheck />
        {model.connected}
      </p>
    );
  }
  const { code, message } = outcome.error;
  return <Problem title={chatLabels.error[code as AgentErrorCode] ?? model.testFailed} detail={message} />;
}
