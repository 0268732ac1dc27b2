import type { common } from '@kit.AbilityKit';

let current: common.Context | undefined = undefined;

export function useContext(context: common.Context): void {
  current = context;
}

export function appContext(): common.Context {
  if (current === undefined) {
    throw new Error('The library has no context yet. Call runtime.setContext(context) first.');
  }
  return current;
}
