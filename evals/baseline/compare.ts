import { LlmClient } from '@mortise/agent';
import { isEmptyRecord, sameJson } from '@mortise/agent/documents';
import type { Page } from '@mortise/pages';
import jsonPatch from 'fast-json-patch';
import type { PageDetail } from '../../apps/server/src/api/schemas.ts';
import { startServer } from '../../bench/src/built-server.ts';
import { Api } from '../harness/api.ts';
import { converse } from '../harness/converse.ts';
import { type ChatRequest, type Cost, startMeter } from './meter.ts';
import { PatchAgent } from './patch-agent.ts';
import { type Edit, fiveEdits, productMarkup } from './scenario.ts';

export interface Comparison extends Cost {
  nodes: number;
  agent: 'Mortise' | 'baseline';
  /** Whether the page ended as the five edits should leave it. */
  right: boolean;
}

/** Gives both agents the same five edits, in one conversation each, on a page of each size. */
export async function compare(
  sizes: number[],
  model: string,
  answer: (request: ChatRequest, edit: Edit) => Promise<Response>,
): Promise<Comparison[]> {
  let current: Edit;
  const meter = await startMeter((request) => answer(request, current));
  const server = await startServer({ MORTISE_BASE_URL: meter.baseUrl, MORTISE_MODEL: model });
  const api = new Api(server.origin);
  const comparisons: Comparison[] = [];
  try {
    for (const nodes of sizes) {
      await api.clear();
      const { id, page, conversationId }: PageDetail = await api.page(
        await server.addPage('Products', productMarkup(nodes)),
      );
      const edits = fiveEdits(page);
      const wanted = jsonPatch.applyPatch(
        page,
        edits.flatMap(({ patch }) => patch),
        true,
        false,
      ).newDocument;
      const isRight = (result: Page): boolean =>
        sameJson(result, wanted, (key, value) => key === 'id' || isEmptyRecord(value));

      for (current of edits) await converse(api, conversationId, current.request, {});
      comparisons.push({ nodes, agent: 'Mortise', ...meter.take(), right: isRight((await api.page(id)).page) });

      const baseline = new PatchAgent(new LlmClient({ baseUrl: meter.baseUrl, model }), page);
      for (current of edits) await baseline.edit(current.request);
      comparisons.push({ nodes, agent: 'baseline', ...meter.take(), right: isRight(baseline.page) });
    }
    return comparisons;
  } finally {
    await server.close();
    meter.close();
  }
}
