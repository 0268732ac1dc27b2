const protocols = {
  link: ['http:', 'https:', 'mailto:', 'tel:', 'page:'],
  image: ['http:', 'https:', 'data:', 'blob:'],
};

/** Any base will do: it only lets a relative URL parse. */
const base = 'https://page.invalid';

/** The URL, unless it could run a script. It is parsed as the browser would, so `java\tscript:` does not get through. */
export function safeUrl(url: string | undefined, use: keyof typeof protocols): string | undefined {
  if (!url || !URL.canParse(url, base)) return undefined;
  return protocols[use].includes(new URL(url, base).protocol) ? url : undefined;
}
