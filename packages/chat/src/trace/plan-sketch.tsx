import { type JsonPath, PartialJson } from '@mortise/agent';
import { type ReactNode, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { StatusIcon } from './status-icon.tsx';

/** The steps of a plan that the model is still writing. With whole pages in its arguments, that can take a minute. */
export function PlanSketch({ json }: { json: string }): ReactNode {
  const labels = useLabels();
  const [readNames] = useState(stepNameReader);
  const names = readNames(json);
  return (
    <section className="mortise-card" aria-label={labels.planning}>
      <header>
        {labels.planning}
        {names.length === 0 && <StatusIcon status="reasoning" />}
      </header>
      <ol className="mortise-tasks">
        {names.map((name, index) => (
          <li key={index} className="mortise-sketched-task">
            <StatusIcon status={index === names.length - 1 ? 'reasoning' : 'pending'} />
            {name}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Reads each character of the growing JSON once. */
function stepNameReader(): (json: string) => string[] {
  const names: string[] = [];
  let read = 0;
  const onValue = (path: JsonPath, value: unknown): void => {
    if (path.length === 3 && path[0] === 'steps' && path[2] === 'name' && typeof value === 'string') names.push(value);
  };
  const parser = new PartialJson({ onValue });
  return (json: string): string[] => {
    parser.push(json.slice(read));
    read = Math.max(read, json.length);
    return names;
  };
}
