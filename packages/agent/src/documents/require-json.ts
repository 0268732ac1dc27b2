import { type ParseError, printParseErrorCode, visit } from 'jsonc-parser';

const STRICT = { disallowComments: true, allowTrailingComma: false };

/** Throws, with the line and column, unless the text is JSON of a depth that is safe to recurse into. */
export function requireJson(json: string, mostDepth: number): void {
  let depth = 0;
  const fail = (what: string, line: number, column: number): never => {
    throw new Error(`It is not valid JSON: ${what} at line ${line + 1}, column ${column + 1}.`);
  };
  const enter = (_offset: number, _length: number, line: number, column: number): void => {
    if (++depth > mostDepth) fail(`nested more than ${mostDepth} levels deep`, line, column);
  };
  const leave = (): void => {
    depth--;
  };
  const onError = (code: ParseError['error'], _offset: number, _length: number, line: number, column: number): void => {
    fail(
      printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase(),
      line,
      column,
    );
  };
  visit(json, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError }, STRICT);
}
