import { Problem } from '@mortise/chat';
import type { Page } from '@mortise/pages';
import { type ReactNode, useState } from 'react';
import { Button } from '../controls/buttons.tsx';
import { Dialog } from '../controls/dialog.tsx';
import type { PageDialogProps } from './page-actions.tsx';
import { usePublishingText } from './text.ts';
import { useRemote } from './use-remote.ts';

export function ImagesDialog({ page, path, onClose }: PageDialogProps): ReactNode {
  const text = usePublishingText().images;
  const route = `${path}/image-origins`;
  const { value, failure, busy, change } = useRemote<{ origins: string[] }>(page.api, route);
  const [named] = useState(() => imageOriginsIn(page.store.state.page));
  const allowed = value?.origins ?? [];
  const listed = [...new Set([...named, ...allowed])].sort();

  function allow(origins: string[]): void {
    if (!busy) void change(() => page.api.request('PUT', route, { origins }).then(() => page.live.reloadFrame()));
  }

  function add(form: FormData): void {
    const typed = String(form.get('host')).trim();
    const address = typed.includes('://') ? typed : `https://${typed}`;
    allow([...allowed, URL.parse(address)?.origin ?? typed]);
  }

  return (
    <Dialog look="narrow" title={text.title} onClose={onClose}>
      {() => (
        <div className="stack">
          <p className="secondary">{text.intro}</p>
          <ul className="allowances">
            {listed.length === 0 && <li className="secondary">{text.none}</li>}
            {listed.map((origin) => (
              <li key={origin}>
                <label>
                  <input
                    type="checkbox"
                    checked={allowed.includes(origin)}
                    onChange={({ target }) =>
                      allow(target.checked ? [...allowed, origin] : allowed.filter((other) => other !== origin))
                    }
                  />
                  {origin}
                </label>
              </li>
            ))}
          </ul>
          <form className="publishing-row" action={add}>
            <input className="field" name="host" required aria-label={text.add} placeholder="images.example.com" />
            <Button type="submit">{text.allow}</Button>
          </form>
          {failure && <Problem title={text.failed} detail={failure} />}
        </div>
      )}
    </Dialog>
  );
}

/** The origins that a page writes out anywhere but in a link. They are only offered; none is allowed by being here. */
function imageOriginsIn(page: Page): string[] {
  const written = JSON.stringify(page, (name, value) => (name === 'href' ? undefined : value));
  return (written.match(/https?:\/\/[a-z\d.-]+(:\d+)?/gi) ?? []).flatMap((address) => URL.parse(address)?.origin ?? []);
}
