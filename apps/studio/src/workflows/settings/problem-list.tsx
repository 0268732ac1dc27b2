import type { Problem } from '@mortise/workflows';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { problemText, useWorkflowText } from '../text/use-text.ts';

/** With `onShow`, each leads to its node. */
export function ProblemList({ problems, onShow }: { problems: Problem[]; onShow?(node: string): void }): ReactNode {
  const text = useWorkflowText();
  if (problems.length === 0) return null;
  return (
    <ul className="problem-list">
      {problems.map(({ node, ...problem }) => (
        <li key={`${node} ${problem.message}`}>
          <TriangleAlert />
          <p>
            {onShow && node && (
              <button type="button" onClick={() => onShow(node)}>
                {node}
              </button>
            )}
            {problemText(problem, text)}
          </p>
        </li>
      ))}
    </ul>
  );
}
