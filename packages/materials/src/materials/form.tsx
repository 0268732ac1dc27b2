import { type Grant, type PageNode, walkNodes } from '@mortise/pages';
import { type ReactNode, use, useCallback, useState } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { literalNames, literalText } from '../parts/data/literal-props.ts';
import { LoadFailure, Skeleton } from '../parts/data/load-states.tsx';
import { RowFields, toCells } from '../parts/data/row-fields.tsx';
import { useAnswer, useRequest } from '../parts/data/use-answer.ts';
import { EnlistFieldContext, type FormValues, SubmitListenerContext } from '../parts/form-controls.ts';
import { usePhrases } from '../parts/phrases.ts';
import { ValidatedForm } from '../parts/validated-form.tsx';
import { DataContext } from '../renderer/data-context.ts';
import { runWorkflow } from '../renderer/run-workflow.ts';

export const form = defineMaterial({
  name: 'Form',
  description: "Has a submit button. With table it adds a row, and makes the table's Fields if given none",
  props: {
    table: { type: 'string' },
    workflow: { type: 'string', hint: 'gets the values, in place of table' },
    fields: { type: { listOf: 'string' } },
    submitLabel: { type: 'string' },
    resetLabel: { type: 'string' },
    success: { type: 'string', hint: 'message' },
    onSubmit: { type: 'function', hint: 'gets values by name' },
  },
  children: 'nodes',
  grants(node: PageNode): Grant[] {
    const table = literalText(node.props?.table);
    if (!table) return [];
    const verb = node.props?.workflow ? 'describe' : 'add';
    const written = Array.from(walkNodes(node)).filter(({ componentName }) => componentName === 'Field');
    const listed = literalNames(node.props?.fields);
    if (!listed && written.length === 0) return [{ table, verb }];
    const names = written.flatMap(({ props }) => literalText(props?.name ?? props?.label) ?? []);
    return [{ table, verb, fields: [...new Set([...(listed ?? []), ...names])] }];
  },
  Component({ root, table, workflow, fields, submitLabel, resetLabel, success, onSubmit, children }): ReactNode {
    const listener = use(SubmitListenerContext);
    const phrases = usePhrases();
    const request = useRequest();
    const bridge = use(DataContext);
    const [written, setWritten] = useState(0);
    const enlist = useCallback(() => {
      setWritten((count) => count + 1);
      return (): void => setWritten((count) => count - 1);
    }, []);
    const schema = useAnswer(table ? { table, verb: 'describe' } : undefined, [fields, written]);
    const known = schema.answer?.fields ?? [];
    const names = fields ?? (written > 0 ? [] : known.map(({ name }) => name));

    async function submit(values: FormValues): Promise<boolean> {
      if (table && Object.values(toCells(values)).every((cell) => !cell && cell !== 0))
        throw new Error(phrases.untouched);
      if ((await onSubmit?.({ ...values })) === false) return false;
      if (workflow) await runWorkflow(bridge, { workflow, input: table ? toCells(values) : values });
      else if (table) await request({ table, verb: 'add', values: toCells(values) });
      else listener?.(values);
      return true;
    }

    return (
      <ValidatedForm
        {...root}
        className={`${root.className} m-surface`}
        submitLabel={submitLabel || phrases.submit}
        resetLabel={resetLabel}
        // A page that handles the values itself shows its own result.
        success={success ?? (onSubmit && !table && !workflow ? undefined : phrases.submitted)}
        disabled={Boolean(table) && !schema.answer}
        stored={known}
        onValues={submit}
      >
        {schema.error ? <LoadFailure of={schema} /> : schema.loading && written === 0 && <Skeleton lines={3} />}
        {schema.answer && <RowFields table={schema.answer} names={names} />}
        <EnlistFieldContext value={enlist}>{children}</EnlistFieldContext>
      </ValidatedForm>
    );
  },
  css: `
    .m-form {
      display: flex;
      flex-wrap: wrap;
      align-content: start;
      align-self: var(--m-align);
      gap: 18px 16px;
      width: 100%;
      max-width: 560px;
      padding: clamp(22px, 4cqi, 32px);
    }
    .m-section > .m-card:has(> .m-form) { align-self: var(--m-align); width: 100%; max-width: 560px; }
    .m-page > [data-align='center'] + .m-form { margin-inline: auto; }
    /* A page that is only a form and its headings is one narrow column. */
    .m-page:has(> .m-form):not(:has(> :is(.m-band, .m-grid, .m-table, .m-chart, .m-tabs))) {
      padding-inline: max(20px, 50cqi - 280px);
      > h1.m-heading { font-size: clamp(28px, 4cqi, 36px); }
      > .m-heading + .m-text { margin-top: -6px; }
    }
    .m-form > * { flex: 1 1 100%; }
    .m-form > [data-half] { flex-basis: max(40%, 180px); }
    /* Above or below a table, a form is as wide as the table and its fields share lines. */
    :is(.m-page, .m-shell > main):has(> .m-table) > .m-form.m-surface {
      --m-action-flex: none;
      max-width: none;
      padding: 20px;
      > .m-field:not([data-type='textarea'], [data-type='checkbox'], [data-type='switch']) { flex-basis: 240px; }
    }
    .m-form > .m-badge { flex: none; }
    .m-form > .m-button { flex: 1 1 auto; }
    .m-form-actions { display: flex; gap: 8px; margin-top: 6px; }
    .m-form-actions > * { flex: var(--m-action-flex, 1); }
    /* A Button with no action of its own submits the form, and then a second one would be clutter. */
    .m-form:has([data-component='Button'][type='submit']) > .m-form-actions { &:not(:has(> [type='button'])), > [type='submit'] { display: none; } }
    .m-surface .m-form { max-width: none; padding: 0; border: 0; background: none; box-shadow: none; }
  `,
});
