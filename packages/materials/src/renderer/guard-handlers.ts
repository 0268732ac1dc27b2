import type { Scope } from './evaluate.ts';
import type { PageCode } from './page-code.ts';

/** The props with each handler made to draw the page again, and to report a fault or its end instead of throwing. */
export function guardHandlers(
  props: Record<string, unknown>,
  code: PageCode,
  scope: Scope,
  onFault: (message: string | undefined) => void,
): Record<string, unknown> {
  for (const [name, handler] of Object.entries(props)) {
    if (typeof handler !== 'function' || !name.startsWith('on')) continue;
    props[name] = (...values: unknown[]): unknown => {
      onFault(undefined);
      return code.act(
        () => handler.apply(scope, values),
        (message) => onFault(`${message} (in ${name})`),
      );
    };
  }
  return props;
}
