// The type check fails here when api.d.ts promises something that the bundle does not have. Nothing imports this.
import type * as Real from '@mortise/agent';
import type * as Declared from './api.js';
import type * as Built from './index.ts';

type Fits<Given extends Wanted, Wanted> = Given;
type Api = typeof Declared;
type Bundle = typeof Built;
/** A class is compared by its instances, since ArkTS sees none of the private members that constructors ask for. */
type Shape<Module> = { [Name in keyof Module]: Module[Name] extends { prototype: infer Made } ? Made : never };
type Classes = { [Name in keyof Api]: Api[Name] extends (...args: never) => unknown ? never : Name }[keyof Api];
type Values = 'TaskStatus' | 'AgentPhase' | 'AgentState' | 'providers' | 'askUser';

export type Conformance = [
  Fits<keyof Api, keyof Bundle>,
  Fits<keyof Bundle, keyof Api>,
  Fits<Pick<Shape<Bundle>, Exclude<Classes, Values>>, Pick<Shape<Api>, Exclude<Classes, Values>>>,
  Fits<Pick<Bundle, Values>, Pick<Api, Exclude<Values, 'askUser'>>>,
  Fits<Omit<Bundle, Classes | 'loadMcpConfig'>, Omit<Api, Classes | 'loadMcpConfig'>>,
  Fits<Awaited<ReturnType<Bundle['loadMcpConfig']>>, Declared.McpConnections>,
  Fits<Declared.AgentRuntimeConfig, Real.AgentRuntimeConfig>,
  Fits<keyof Declared.AgentRuntimeConfig, keyof Real.AgentRuntimeConfig>,
  Fits<Declared.AgentRunCallbacks, Real.AgentRunCallbacks>,
  Fits<keyof Declared.AgentRunCallbacks, keyof Real.AgentRunCallbacks>,
  Fits<Real.Task, Declared.Task>,
];
