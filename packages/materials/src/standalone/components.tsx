import { Children, type ComponentType, type ReactNode, use, useId, useState } from 'react';
import type { RenderableMaterial } from '../definition/define-material.ts';
import { fitProps } from '../definition/fit-props.ts';
import * as materials from '../materials/index.ts';
import { guardHandlers } from '../renderer/guard-handlers.ts';
import { rootAttributes } from '../renderer/resolve-node.tsx';
import { PageCodeContext } from './page.tsx';

type Props = Record<string, unknown> & { children?: ReactNode };

function asComponent({
  definition: { name, props: defined = {} },
  Component,
}: RenderableMaterial): ComponentType<Props> {
  function Material({ children, ...given }: Props): ReactNode {
    const [fault, setFault] = useState<string>();
    const root = { ...rootAttributes({ id: useId(), componentName: name }, name, given), 'data-error': fault };
    const code = use(PageCodeContext);
    return (
      <Component {...guardHandlers(fitProps(defined, given), code, code.scope, setFault)} root={root}>
        {Children.toArray(children)}
      </Component>
    );
  }
  return Object.assign(Material, { displayName: name });
}

/** Each material as an ordinary React component, by name. */
export const components: Record<string, ComponentType<Props>> = Object.fromEntries(
  Object.values(materials).map((material) => [material.definition.name, asComponent(material)]),
);
