import type { AgentMessage, LlmClient } from '@mortise/agent';
import { catalog } from '@mortise/materials/catalog';
import type { Page } from '@mortise/pages';
import jsonPatch from 'fast-json-patch';
import { describeCatalog } from '../../packages/pages/src/catalog/signatures.ts';

const RULES = `You edit a low-code page, a JSON tree of { componentName, id, props, children }.
Reply with only a JSON Patch (RFC 6902) array that makes the change.`;

/** The usual design, for comparison: one call an edit, with the whole page in the prompt and a JSON Patch back. */
export class PatchAgent {
  page: Page;
  private readonly client: LlmClient;
  private readonly history: AgentMessage[] = [];

  constructor(client: LlmClient, page: Page) {
    this.client = client;
    this.page = page;
  }

  async edit(request: string): Promise<void> {
    // Only the present page is sent, and after all that never changes, which is the best order for a cache.
    const prompt = [RULES, describeCatalog(catalog), catalog.guidance, `The page:\n${JSON.stringify(this.page)}`];
    this.history.push({ role: 'user', content: request });
    const { content } = (await this.client.chat(this.history, [], prompt.join('\n\n'))).message;
    this.history.push({ role: 'assistant', content });
    for (const operation of readPatch(content)) {
      try {
        this.page = jsonPatch.applyPatch(this.page, [operation], true, false).newDocument;
      } catch {
        // The design that this stands for skips an operation that fails. The comparison judges the page.
      }
    }
  }
}

function readPatch(reply: string): jsonPatch.Operation[] {
  try {
    return JSON.parse(reply.slice(reply.indexOf('['), reply.lastIndexOf(']') + 1));
  } catch {
    return [];
  }
}
