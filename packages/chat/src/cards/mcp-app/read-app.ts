import { appPolicy } from '@mortise/agent/cards';
import type { CardMcpAccess } from '../card-props.ts';

/** WebRTC opens connections that no policy governs, and so does a name lookup ahead of a link. */
const PREAMBLE = `<meta http-equiv="x-dns-prefetch-control" content="off"><script>
for (const name of Object.getOwnPropertyNames(window)) if (/^(webkit|moz)?RTC/.test(name)) delete window[name];
</script>`;

/** What the sandbox page takes, or nothing if the resource holds no HTML. */
export async function readApp(
  mcp: CardMcpAccess,
  server: string,
  uri: string,
): Promise<{ html: string; policy: string } | undefined> {
  const { contents } = await mcp.readResource(server, uri);
  const content = contents.find(({ mimeType = 'text/html' }) => mimeType.startsWith('text/html'));
  const bytes = Uint8Array.from(atob(content?.blob ?? ''), (letter) => letter.charCodeAt(0));
  const html = content?.text ?? new TextDecoder().decode(bytes);
  const ui = content?._meta?.ui as { csp?: unknown } | undefined;
  return html ? { html: PREAMBLE + html, policy: appPolicy(ui?.csp) } : undefined;
}
