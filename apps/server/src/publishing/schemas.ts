import type { Grant, Page } from '@mortise/pages';
import { z } from 'zod';

/** It goes into a header, so nothing but a plain host name and port will do. */
const origin = z.string().regex(/^https?:\/\/[a-z\d]([a-z\d.-]{0,251}[a-z\d])?(:\d{1,5})?$/, {
  error: 'must be an origin, such as https://images.example.com',
});

export const imageOrigins = z.object({ origins: z.array(origin).max(20) });

const grants = z.array(z.custom<Grant>().meta({ type: 'object' }));
const workflows = z.array(z.string()).describe('The names of those that it may start.');

const terms = z.object({
  name: z.string(),
  revision: z.number(),
  grants,
  workflows,
  imageOrigins: z.array(z.string()),
  links: z
    .array(z.object({ name: z.string(), pageId: z.string(), grants, workflows }))
    .describe('The pages that it leads to, each with all that a visitor could do from there.'),
  digest: z.string().describe('Changes whenever anything above does.'),
});

export const publicationStatus = z.object({
  offer: terms.describe('What publishing now would give a visitor.'),
  published: terms.extend({ path: z.string(), publishedAt: z.number() }).optional(),
});

export const publishRequest = z.object({ digest: z.string().describe('That of the offer that the person saw.') });

export type Terms = z.infer<typeof terms>;
export type PublicationStatus = z.infer<typeof publicationStatus>;

/** All that a visitor's browser is given. */
export interface PublishedPage {
  name: string;
  page: Page;
  /** The paths of the published pages that it leads to, by name. */
  pages: [name: string, path: string][];
  /** The addresses that are written out in it. */
  addresses: string[];
}
