import type { HttpListener, HttpRequest, Platform } from './platform.ts';

async function stream({ url, headers, body }: HttpRequest, signal: AbortSignal, listener: HttpListener): Promise<void> {
  const response = await fetch(url, { method: 'POST', headers, body, signal });
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    listener.onText(decoder.decode(chunk.value, { stream: true }));
  }
  listener.onEnd({ status: response.status, header: (name) => response.headers.get(name) ?? undefined });
}

export const platform: Platform = {
  post(request: HttpRequest, listener: HttpListener): () => void {
    const controller = new AbortController();
    stream(request, controller.signal, listener).catch(listener.onError);
    return () => controller.abort();
  },

  deviceInfo(): Record<string, unknown> {
    return {
      platform: 'browser',
      userAgent: navigator.userAgent,
      language: navigator.language,
      processors: navigator.hardwareConcurrency,
      screen: globalThis.screen && { width: screen.width, height: screen.height },
    };
  },
};
