import { expression, isExpression, isFunction } from '../document/nodes.ts';

/** The props with `bind` spelled out, as a `value` that reads the place and an `onChange` that writes it. */
export function expandBind(props: Record<string, unknown>): Record<string, unknown> {
  const { bind, onChange, ...others } = props;
  const written = isExpression(bind) ? bind.value : bind;
  if (typeof written !== 'string' || written === '') return props;
  const place = /^[\w$]+$/.test(written) ? `state.${written}` : written;
  const then = isExpression(onChange) || isFunction(onChange) ? ` return (${onChange.value}\n).call(this, next);` : '';
  return {
    ...others,
    value: expression(place),
    onChange: { type: 'JSFunction', value: `(next) => { ${place} = next;${then} }` },
  };
}
