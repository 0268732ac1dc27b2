/** `console` fits. The runtime never logs messages, arguments or keys. */
export interface Logger {
  debug(message: string, detail?: unknown): void;
  warn(message: string, detail?: unknown): void;
}
