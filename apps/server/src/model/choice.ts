import { AgentError, messageOf, providers } from '@mortise/agent';
import { z } from 'zod';
import { type Endpoint, endpoint, type ModelSetting, modelSetting } from '../api/schemas.ts';
import type { Settings } from '../data-folder/settings.ts';
import { defaultLocalModel, isLocalModel } from '../local-model/index.ts';

/** The model to use. A local one's `model` is where its weights are. */
export type ModelChoice = ({ kind: 'endpoint' } & Endpoint) | { kind: 'local'; model: string };

export const NO_MODEL =
  'No model is set. Set MORTISE_BASE_URL, MORTISE_API_KEY and MORTISE_MODEL, or choose one in the studio ("mortise serve").';

export const SAVED_MODEL = 'model.json';

const VARIABLES = { baseUrl: 'MORTISE_BASE_URL', apiKey: 'MORTISE_API_KEY', model: 'MORTISE_MODEL' } as const;

/** The names of the variables that are set, and so override what was saved. */
export function overridingVariables(environment: NodeJS.ProcessEnv): string[] {
  return Object.values(VARIABLES).filter((name) => environment[name]?.trim());
}

/** What the environment says, completed from what the studio saved. Throws an `AgentError` if either is unusable. */
export async function loadChoice(settings: Settings, environment: NodeJS.ProcessEnv): Promise<ModelChoice | undefined> {
  if (overridingVariables(environment).length === 0) return readSaved(settings);
  const given = (field: keyof Endpoint): string | undefined => environment[VARIABLES[field]]?.trim() || undefined;
  const model = given('model');
  if (model && isLocalModel(model)) return { kind: 'local', model };

  const complete = given('baseUrl') && given('apiKey') && model;
  const saved = complete ? undefined : await readSaved(settings);
  const baseUrl = given('baseUrl') ?? (saved?.kind === 'endpoint' ? saved.baseUrl : '');
  const known = endpointAt(baseUrl, saved);
  const preset = providers.find((provider) => sameUrl(provider.baseUrl, baseUrl)) ?? providers[0];
  const parsed = endpoint.safeParse({
    baseUrl,
    apiKey: given('apiKey') ?? known?.apiKey,
    model: model ?? known?.model ?? preset?.model,
  });
  if (parsed.success) return { kind: 'endpoint', ...parsed.data };
  const [issue] = parsed.error.issues;
  throw new AgentError('not_configured', `${VARIABLES[issue?.path[0] as keyof Endpoint]} ${issue?.message}.`);
}

export async function saveChoice(settings: Settings, setting: ModelSetting): Promise<ModelChoice> {
  await settings.write(SAVED_MODEL, `${JSON.stringify(setting, null, 2)}\n`);
  return choiceOf(setting);
}

/** Fills in a missing key, but only with one that already goes to that very address. */
export function withKnownKey<Wanted extends Endpoint>(wanted: Wanted, known: ModelChoice | undefined): Wanted {
  return { ...wanted, apiKey: wanted.apiKey || endpointAt(wanted.baseUrl, known)?.apiKey };
}

async function readSaved(settings: Settings): Promise<ModelChoice | undefined> {
  const file = settings.placeOf(SAVED_MODEL);
  try {
    const text = await settings.read(SAVED_MODEL);
    return text === undefined ? undefined : choiceOf(modelSetting.parse(JSON.parse(text)));
  } catch (error) {
    // A parser's message may quote the file, key and all.
    const cause = error instanceof SyntaxError || error instanceof z.ZodError ? 'it is damaged' : messageOf(error);
    throw new AgentError('not_configured', `${file} cannot be read: ${cause}. Choose the model again in the studio.`);
  }
}

function choiceOf(setting: ModelSetting): ModelChoice {
  return setting.kind === 'local' ? { kind: 'local', model: defaultLocalModel.source } : setting;
}

function endpointAt(baseUrl: string, choice: ModelChoice | undefined): Endpoint | undefined {
  return choice?.kind === 'endpoint' && sameUrl(choice.baseUrl, baseUrl) ? choice : undefined;
}

function sameUrl(one: string, other: string): boolean {
  return one.replace(/\/$/, '') === other.replace(/\/$/, '');
}
