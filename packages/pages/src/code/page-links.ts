const SCHEME = 'page:';

export function pageHref(name: string): string {
  return SCHEME + name;
}

/** The name of the page that an `href` leads to, if it leads to one. */
export function linkedPage(href: string): string | undefined {
  return href.startsWith(SCHEME) ? href.slice(SCHEME.length).trim() : undefined;
}
