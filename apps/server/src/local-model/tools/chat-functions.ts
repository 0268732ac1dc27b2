import type { ToolDefinition } from '@mortise/agent';
import type { ChatFunctions } from '../engine/engine-api.ts';
import { grammarSchema } from './grammar-schema.ts';
import { type Field, type Shape, shapeOf } from './shape.ts';

/**
 * Tools as the engine takes them. Left to itself it would show the model every alternative of the grammar,
 * so the parameters are described here, once, and it is told not to.
 */
export function chatFunctions(tools: readonly ToolDefinition[]): ChatFunctions {
  return Object.fromEntries(
    tools.map(({ function: { name, description, parameters } }) => {
      const shape = shapeOf(parameters);
      return [name, { description: `${description}\nparams: ${typeText(shape)}`, params: grammarSchema(shape) }];
    }),
  );
}

/** TypeScript's notation, which is much shorter than JSON Schema. */
function typeText(shape: Shape): string {
  switch (shape.kind) {
    case 'any':
      return 'any';
    case 'scalar':
      return shape.type;
    case 'literals':
      return shape.values.map((value) => JSON.stringify(value)).join(' | ');
    case 'union':
      return shape.options.map(typeText).join(' | ');
    case 'list':
      return `Array<${typeText(shape.item)}>`;
    case 'record': {
      const others = shape.others ? [`[name: string]: ${typeText(shape.others)}`] : [];
      return `{${[...shape.fields.map(fieldText), ...others].join(', ')}}`;
    }
  }
}

function fieldText({ name, shape, required, description }: Field): string {
  return `${name}${required ? '' : '?'}: ${typeText(shape)}${description ? ` /* ${description} */` : ''}`;
}
