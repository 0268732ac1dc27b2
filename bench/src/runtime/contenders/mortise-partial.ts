import type { Ask, Setup } from './contender.ts';
import mortise from './mortise.ts';

/** Mortise under a UI that previews a call: `args` parses whatever has arrived since it was last read. */
export default function mortisePartial(setup: Setup): Promise<Ask> {
  return mortise(setup, { onToolCallDelta: (_fragment, call) => call.args });
}
