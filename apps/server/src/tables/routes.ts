import { catalog } from '@mortise/materials/catalog';
import { fullGrants, grantsOf, isWrite, noSuchTable } from '@mortise/pages';
import { z } from 'zod';
import { requireRole } from '../accounts/roles.ts';
import { type Api, byId, json, jsonBody, refused } from '../api/route.ts';
import { notFound, Refusal } from '../refusal.ts';
import { readCsv } from './csv/read-csv.ts';
import { writeCsv } from './csv/write-csv.ts';
import { dataRequest } from './data-request.ts';
import { createTable, editTables } from './edit-tables.ts';
import { tableEdits } from './operations.ts';
import { committed, importRequest, importResponse, tableHistory, tableList, undone } from './schemas.ts';
import { undoTables } from './undo-tables.ts';

const BY_PERSON = { author: { kind: 'person' } } as const;
const ROWS_PREVIEWED = 5;
const COMMITS_LISTED = 100;

const answered = { 200: json(z.looseObject({}), "The verb's answer"), ...refused };

export function addTableRoutes(api: Api): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/pages/{id}/data',
      summary: "Answer a running page's request, as far as the stored page declares it",
      request: { params: byId, body: jsonBody(dataRequest) },
      responses: answered,
    },
    async (context) => {
      if (isWrite(context.req.valid('json'))) requireRole(context.var.role, 'editor');
      const { pages, tables } = context.var.workspace;
      const { page, name } = await pages.get(context.req.valid('param').id);
      const grants = grantsOf(page, catalog, await tables.schemas());
      const answer = await tables.answer(context.req.valid('json'), grants, { kind: 'person', name });
      return context.json({ ...answer }, 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/tables',
      summary: 'List the tables',
      responses: { 200: json(tableList, 'The tables'), ...refused },
    },
    async (context) => context.json({ tables: await context.var.workspace.tables.schemas() }, 200),
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/tables/query',
      summary: 'Answer any request that a page could make, with every grant',
      request: { body: jsonBody(dataRequest) },
      responses: answered,
    },
    async (context) => {
      const [{ tables }, request] = [context.var.workspace, context.req.valid('json')];
      if (isWrite(request)) requireRole(context.var.role, 'editor');
      const all = await tables.schemas();
      if (!all.some(({ name }) => name === request.table))
        throw new Refusal('not_found', noSuchTable(request.table, all).message);
      return context.json({ ...(await tables.answer(request, fullGrants(request.table), BY_PERSON.author)) }, 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/tables/edits',
      summary: 'Change tables, fields and rows, all or none',
      request: { body: jsonBody(tableEdits) },
      responses: { 200: json(committed, 'What changed'), ...refused },
    },
    async (context) => {
      const { ops } = context.req.valid('json');
      const { turn, changes } = await context.var.workspace.tables.transact(BY_PERSON, (batch) =>
        editTables(batch, ops),
      );
      return context.json({ turn, changes }, 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/tables/history',
      summary: 'List the latest changes to tables, by anyone',
      responses: { 200: json(tableHistory, 'The newest first'), ...refused },
    },
    async (context) => context.json({ turns: await context.var.workspace.tables.log.latest(COMMITS_LISTED) }, 200),
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/tables/undo',
      summary: 'Revert what one turn did to tables',
      request: { body: jsonBody(z.object({ turn: z.string() })) },
      responses: { 200: json(undone, 'What was reverted, and what was not'), ...refused },
    },
    async (context) => {
      const [{ workspace }, { turn }] = [context.var, context.req.valid('json')];
      await workspace.runs.findEnded(turn);
      if ((await workspace.tables.log.changesOf(turn)).length === 0) notFound('turn', turn);
      return context.json(await undoTables(workspace, turn), 200);
    },
  );

  api.openapi(
    {
      method: 'post',
      path: '/api/tables/import',
      summary: 'Make a table from a CSV file, or add its rows to one',
      request: { body: jsonBody(importRequest) },
      responses: { 200: json(importResponse, 'What was read'), ...refused },
    },
    async (context) => {
      const { csv, table: name, append, preview, ...notation } = context.req.valid('json');
      const { result, ...done } = await context.var.workspace.tables.transact(BY_PERSON, async (batch) => {
        const { fields, rows, notes } = readCsv(csv, append ? await batch.table(name) : undefined, notation);
        if (!preview && !append) await createTable(batch, { name, fields });
        if (!preview) await batch.addRows(name, rows);
        return { fields, notes, total: rows.length, rows: rows.slice(0, ROWS_PREVIEWED) };
      });
      return context.json({ ...result, ...done }, 200);
    },
  );

  api.openapi(
    {
      method: 'get',
      path: '/api/tables/{name}/csv',
      summary: 'Export a table',
      request: { params: z.object({ name: z.string() }) },
      responses: { 200: { description: 'Every row', content: { 'text/csv': { schema: z.string() } } }, ...refused },
    },
    async (context) => {
      const result = await context.var.workspace.tables.read(async (batch) => {
        const { name, fields } = await batch.table(context.req.valid('param').name);
        return writeCsv(fields, await batch.records.allRows(name));
      });
      return context.body(result, 200, { 'content-type': 'text/csv; charset=utf-8' });
    },
  );
}
