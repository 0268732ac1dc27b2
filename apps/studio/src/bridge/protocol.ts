import type { DataRequest, WorkflowCall } from '@mortise/pages';

/**
 * The frame's first message, which carries the port that the rest travel on. The port dies with the frame's document,
 * so nothing that the frame is navigated to gets a page's rows.
 */
export const BRIDGE_OFFER = 'mortise-bridge';

/** It names no page: the host knows which one it is showing. */
export interface BridgeCall {
  id: number;
  request: DataRequest | WorkflowCall;
}

export type BridgeReply =
  | { type: 'answer'; id: number; answer: unknown }
  | { type: 'refusal'; id: number; message: string }
  | { type: 'changed'; table: string };
