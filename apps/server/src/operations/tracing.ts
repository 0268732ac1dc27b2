export type Attributes = Record<string, string | number | undefined>;

export interface Span {
  traceId?: string;
  /** Spans that `work` starts are this one's children. */
  within<Result>(work: () => Result): Result;
  /** `failure` is a code, never a message. */
  end(attributes?: Attributes, failure?: string): void;
}

export interface SpanOptions {
  /** A `server` or `consumer` span is the first of its trace in this process. */
  kind?: 'server' | 'consumer' | 'client';
  /** The header of a caller whose trace this span joins. */
  traceparent?: string;
}

export interface Tracer {
  start(name: string, attributes: Attributes, options: SpanOptions): Span;
  /** Sends what is left. */
  close(): Promise<void>;
}

const UNTRACED: Span = { within: (work) => work(), end: () => {} };
let tracer: Tracer | undefined;

/** Like a log line, a span says what happened and never what was said. */
export function startSpan(name: string, attributes: Attributes, options: SpanOptions = {}): Span {
  return tracer?.start(name, attributes, options) ?? UNTRACED;
}

/** Loads OpenTelemetry only if a collector is named. Answers the function that ends tracing. */
export async function startTracing(environment: NodeJS.ProcessEnv): Promise<() => Promise<void>> {
  const { OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT, OTEL_SDK_DISABLED } = environment;
  const isWanted = OTEL_EXPORTER_OTLP_ENDPOINT || OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  if (isWanted && OTEL_SDK_DISABLED?.toLowerCase() !== 'true') {
    tracer = (await import('./open-telemetry.ts')).openTelemetry(environment);
  }
  return async () => tracer?.close();
}
