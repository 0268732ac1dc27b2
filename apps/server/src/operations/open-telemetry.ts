import { AsyncLocalStorage } from 'node:async_hooks';
import { type Context, defaultTextMapGetter, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { setGlobalErrorHandler, W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { version } from '../version.ts';
import { log } from './log.ts';
import type { Attributes, Span, SpanOptions, Tracer } from './tracing.ts';

const KINDS = { server: SpanKind.SERVER, consumer: SpanKind.CONSUMER, client: SpanKind.CLIENT };
/** A collector that is down must not use up the time that a shutdown has. */
const EXPORT_TIMEOUT_MS = 2000;

/** The SDK reads the collector's address and headers, and the sampler, from the standard variables itself. */
export function openTelemetry(environment: NodeJS.ProcessEnv): Tracer {
  const protocol = environment.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || environment.OTEL_EXPORTER_OTLP_PROTOCOL;
  if (protocol && protocol !== 'http/protobuf' && protocol !== 'http/json') {
    throw new Error(`Traces cannot be sent by "${protocol}". Use http/protobuf or http/json, usually on port 4318.`);
  }
  const Exporter = protocol === 'http/json' ? JsonExporter : ProtobufExporter;
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'mortise', 'service.version': version }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new Exporter({ timeoutMillis: EXPORT_TIMEOUT_MS }))],
  });
  const report = (error: unknown): void => log('warn', 'Traces could not be sent to the collector.', { error });
  setGlobalErrorHandler(report);
  const tracer = provider.getTracer('mortise', version);
  const propagator = new W3CTraceContextPropagator();
  const current = new AsyncLocalStorage<Context>();

  return {
    start(name: string, attributes: Attributes, { kind, traceparent }: SpanOptions): Span {
      const parent =
        kind === 'server' || kind === 'consumer'
          ? propagator.extract(ROOT_CONTEXT, { traceparent }, defaultTextMapGetter)
          : (current.getStore() ?? ROOT_CONTEXT);
      const span = tracer.startSpan(name, { attributes, kind: kind && KINDS[kind] }, parent);
      return {
        traceId: span.spanContext().traceId,
        within: (work) => current.run(trace.setSpan(parent, span), work),
        end(more = {}, failure = undefined): void {
          span.setAttributes(more);
          if (failure) span.setAttribute('error.type', failure).setStatus({ code: SpanStatusCode.ERROR });
          span.end();
        },
      };
    },
    close: () => provider.shutdown().catch(report),
  };
}
