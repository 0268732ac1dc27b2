import type { Logger } from './logger.ts';

/** Something wrong with what was configured. Whatever it does not name keeps working. */
export interface Problem {
  message: string;
  path?: string;
  /** Counted from 1, as is `column`. */
  line?: number;
  column?: number;
}

export function positionIn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length, column: (lines[lines.length - 1]?.length ?? 0) + 1 };
}

/** `path:line:column: message`, safe to print: it may quote a server, which must not get to drive a terminal. */
export function describeProblem({ path, line, column, message }: Problem): string {
  const place = [path, line, column].filter(Boolean).join(':');
  return (place ? `${place}: ${message}` : message).replace(/[^\P{Cc}\n]/gu, ' ');
}

export function report(problem: Problem, logger: Logger = console): void {
  logger.warn(describeProblem(problem));
}
