import { z } from 'zod';
import type { Transcribe } from '../../model/transcription.ts';
import { Refusal } from '../../refusal.ts';
import { type Api, json, refused } from '../route.ts';

const recording = z.object({ file: z.instanceof(File).meta({ type: 'string', format: 'binary' }) });

export function addTranscriptionRoute(api: Api, transcribe: Transcribe | undefined): void {
  api.openapi(
    {
      method: 'post',
      path: '/api/transcriptions',
      summary: 'Turn a recording into text',
      request: { body: { content: { 'multipart/form-data': { schema: recording } }, required: true } },
      responses: { 200: json(z.object({ text: z.string() }), 'What was said'), ...refused },
    },
    async (context) => {
      if (!transcribe) throw new Refusal('not_configured', 'Set MORTISE_TRANSCRIPTION_URL and restart Mortise.');
      return context.json({ text: await transcribe(context.req.valid('form').file, context.req.raw.signal) }, 200);
    },
  );
}
