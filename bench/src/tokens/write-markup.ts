export interface Element {
  name: string;
  props: Record<string, unknown>;
  children: (Element | string)[];
}

export function element(
  name: string,
  props: Element['props'] = {},
  ...children: (Element | string | undefined)[]
): Element {
  return { name, props, children: children.filter((child) => child !== undefined) };
}

export interface Habits {
  quote: "'" | '"';
  /** Each element on a line of its own, indented by two spaces. */
  indented: boolean;
}

export function writeMarkup(elements: Element[], { quote, indented }: Habits): string {
  const quoted = (text: string): string => (text.includes(quote) ? `\`${text}\`` : quote + text + quote);

  function literal(value: unknown): string {
    if (Array.isArray(value)) return `[${value.map(literal).join(',')}]`;
    if (typeof value !== 'object' || value === null) return typeof value === 'string' ? quoted(value) : String(value);
    const entries = Object.entries(value).map(
      ([key, item]) => `${/^[a-z]\w*$/i.test(key) ? key : quoted(key)}:${literal(item)}`,
    );
    return `{${entries.join(',')}}`;
  }

  function attribute([name, value]: [string, unknown]): string {
    if (value === undefined || value === false) return '';
    if (value === true) return ` ${name}`;
    return typeof value === 'string' && !value.includes(quote)
      ? ` ${name}=${quoted(value)}`
      : ` ${name}={${literal(value)}}`;
  }

  function write(item: Element | string, margin: string): string {
    if (typeof item === 'string') return item;
    const opening = `${margin}<${item.name}${Object.entries(item.props).map(attribute).join('')}`;
    if (item.children.length === 0) return `${opening}/>`;
    const inner = item.children.map((child) => write(child, margin && `${margin}  `)).join('');
    return `${opening}>${inner}${item.children.every((child) => typeof child === 'string') ? '' : margin}</${item.name}>`;
  }

  return elements
    .map((item) => write(item, indented ? '\n' : ''))
    .join('')
    .trimStart();
}
