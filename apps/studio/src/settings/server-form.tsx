import type { ServerFields, ServerStatus } from '@mortise/server/api';
import { type ReactNode, useState } from 'react';
import { standing } from '../accounts/standing.ts';
import type { Api } from '../api/api.ts';
import { Choice } from '../controls/choice.tsx';
import { Field, LinesField } from '../controls/fields.tsx';
import { currentText, useText } from '../preferences/preferences.ts';
import { SettingForm } from './setting-form.tsx';

interface ServerFormProps {
  api: Api;
  /** Absent for a new one. */
  server?: ServerStatus;
  onSaved(): void;
  onClose(): void;
}

export function ServerForm({ api, server, onSaved, onClose }: ServerFormProps): ReactNode {
  const text = useText().servers;
  const fields = server?.fields ?? {};
  const isRemoteOnly = standing()?.workspace.isOperators === false;
  const [kind, setKind] = useState<'command' | 'url'>(fields.url || isRemoteOnly ? 'url' : 'command');
  const typed = {
    command: fields.command ?? '',
    args: fields.args?.map(writeArgument).join('\n') ?? '',
    env: writePairs(fields.env, '='),
    url: fields.url ?? '',
    headers: writePairs(fields.headers, ': '),
    autoApprove: fields.autoApprove?.join(', ') ?? '',
  };

  async function save(field: (name: string) => string): Promise<void> {
    // A field that was not touched is not sent, since lines of text cannot hold every value exactly.
    const names = [
      ...(kind === 'url' ? (['url', 'headers'] as const) : (['command', 'args', 'env'] as const)),
      'autoApprove' as const,
    ];
    const touched = names.filter((name) => field(name) !== typed[name]);
    const change: ServerFields = Object.fromEntries(touched.map((name) => [name, READERS[name](field(name))]));
    await (server ? api.changeServer(server.name, change) : api.addServer(field('name').trim(), change));
    onSaved();
  }

  return (
    <SettingForm title={server?.name ?? text.add} onSave={save} onClose={onClose}>
      {!server && (
        <>
          <Field label={text.name} name="name" required placeholder="notes" />
          {!isRemoteOnly && (
            <Choice
              label={text.kind}
              value={kind}
              onChange={setKind}
              options={[
                { value: 'command', label: text.local },
                { value: 'url', label: text.remote },
              ]}
            />
          )}
        </>
      )}
      {kind === 'command' && (
        <>
          <Field label={text.command} name="command" required placeholder="npx" defaultValue={typed.command} />
          <LinesField label={text.args} name="args" placeholder={text.argsHint} defaultValue={typed.args} />
          <LinesField label={text.env} name="env" placeholder="NAME=value" defaultValue={typed.env} />
        </>
      )}
      {kind === 'url' && (
        <>
          <Field label={text.url} name="url" required placeholder="https://example.com/mcp" defaultValue={typed.url} />
          <LinesField
            label={text.headers}
            name="headers"
            placeholder="Authorization: Bearer …"
            defaultValue={typed.headers}
          />
        </>
      )}
      <Field
        label={text.autoApprove}
        name="autoApprove"
        placeholder={text.autoApproveHint}
        defaultValue={typed.autoApprove}
      />
      <p className="secondary">{server ? text.hiddenHint : text.trustHint}</p>
    </SettingForm>
  );
}

const READERS = {
  command: (text: string) => text.trim(),
  args: (text: string) => split(text, /\n/).map(readArgument),
  env: (text: string) => readPairs(text, '='),
  url: (text: string) => text.trim(),
  headers: (text: string) => readPairs(text, ':'),
  autoApprove: (text: string) => split(text, /[,，]/),
};

/** An argument that a trimmed line cannot hold is shown as a JSON string. */
function writeArgument(argument: string): string {
  return /^$|^["\s]|\s$|[\r\n]/.test(argument) ? JSON.stringify(argument) : argument;
}

function readArgument(line: string): string {
  try {
    return line.startsWith('"') ? JSON.parse(line) : line;
  } catch {
    return line;
  }
}

function split(text: string, separator: RegExp): string[] {
  return text.split(separator).flatMap((part) => part.trim() || []);
}

function readPairs(text: string, separator: string): Record<string, string> {
  const pairs = split(text, /\n/).map((line, index) => {
    const at = line.indexOf(separator);
    if (at < 1) throw new Error(currentText().servers.notAPair(index + 1, separator));
    return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
  });
  return Object.fromEntries(pairs);
}

function writePairs(values: Record<string, string> | undefined, separator: string): string {
  return Object.entries(values ?? {})
    .map((pair) => pair.join(separator))
    .join('\n');
}
