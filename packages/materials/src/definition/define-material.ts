import type { Material, Prop, PropType } from '@mortise/pages';
import type { ComponentType, CSSProperties, ReactNode } from 'react';

export type PropDefinitions = Readonly<Record<string, Prop>>;

type ValueOf<Type extends PropType> = Type extends 'string'
  ? string
  : Type extends 'number'
    ? number
    : Type extends 'boolean'
      ? boolean
      : Type extends 'function'
        ? (...values: unknown[]) => unknown
        : Type extends { oneOf: readonly (infer Choice)[] }
          ? Choice
          : Type extends { listOf: infer Item extends PropType }
            ? ValueOf<Item>[]
            : Type extends { fields: infer Fields extends PropDefinitions }
              ? ValuesOf<Fields>
              : unknown;

/** Even a required prop may be undefined, because a node is drawn while its markup is still streaming. */
export type ValuesOf<Definitions extends PropDefinitions> = {
  [Name in keyof Definitions]:
    | ValueOf<Definitions[Name]['type']>
    | (Definitions[Name] extends { default: unknown } ? never : undefined);
};

/** What a component spreads on its outermost element, so that a node needs no wrapper. */
export interface RootAttributes {
  id?: string;
  className: string;
  style?: CSSProperties;
  'data-node-id': string;
  'data-component': string;
  'data-error'?: string;
}

export type ComponentProps<Definitions extends PropDefinitions> = ValuesOf<Definitions> & {
  root: RootAttributes;
  children?: ReactNode;
};

export interface RenderableMaterial {
  definition: Material;
  /** Rules for the root's class, which is `m-` and the material's name in lower case. */
  css: string;
  Component: ComponentType<{ root: RootAttributes; children?: ReactNode }>;
}

/** Joins a definition to its component, whose prop types follow from the definition's. */
export function defineMaterial<const Definitions extends PropDefinitions>({
  css,
  Component,
  ...definition
}: Material & {
  props: Definitions;
  css: string;
  Component: (props: ComponentProps<NoInfer<Definitions>>) => ReactNode;
}): RenderableMaterial {
  // The renderer fits every value to `definition.props` before it calls the component.
  return { definition, css, Component: Component as RenderableMaterial['Component'] };
}
