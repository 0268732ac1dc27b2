export interface HttpRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
}

export interface HttpOutcome {
  status: number;
  header(name: string): string | undefined;
}

/** The status comes last because HarmonyOS tells it only then. Nothing is called after `onEnd` or `onError`. */
export interface HttpListener {
  /** The next piece of the body, never half a character. */
  onText(text: string): void;
  onEnd(outcome: HttpOutcome): void;
  onError(error: unknown): void;
}

/** All that the runtime needs from the place where it runs. */
export interface Platform {
  /** Sends a POST, and answers a function that abandons it. */
  post(request: HttpRequest, listener: HttpListener): () => void;
  deviceInfo(): Record<string, unknown>;
}
