import { memo, type ReactNode } from 'react';
import { CopyButton } from '../controls/copy-button.tsx';
import { Preformatted } from '../controls/preformatted.tsx';
import { inGroups } from '../markdown/in-groups.tsx';
import type { Line } from './code-lines.ts';
import { useCodeLines } from './use-code-lines.ts';

export function CodeBlock({ language, text }: { language: string; text: string }): ReactNode {
  const lines = useCodeLines(language, text);
  return (
    <div className="mortise-code">
      <div>
        {language}
        <CopyButton text={text} />
      </div>
      <Preformatted>
        <code>
          {inGroups(lines, 'span', (line, index) => (
            <LineView key={index} line={line} />
          ))}
        </code>
      </Preformatted>
    </div>
  );
}

const LineView = memo(
  ({ line: { text, spans } }: { line: Line }): ReactNode => (
    <span>
      {spans?.map((span, index) =>
        span.kind ? (
          <span key={index} data-kind={span.kind}>
            {span.text}
          </span>
        ) : (
          span.text
        ),
      ) ?? text}
      {'\n'}
    </span>
  ),
);
