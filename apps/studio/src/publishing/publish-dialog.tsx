import { Problem } from '@mortise/chat';
import type { PublicationStatus, Terms } from '@mortise/server/api';
import {
  ArrowRight,
  ChartColumn,
  Download,
  ExternalLink,
  Eye,
  Image,
  type LucideIcon,
  Pencil,
  Plus,
  Trash2,
  Workflow,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../controls/buttons.tsx';
import { CopyField } from '../controls/copy-field.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { saveFile } from '../controls/save-file.ts';
import type { PageDialogProps } from './page-actions.tsx';
import { grantDetail, type PublishingText, usePublishingText } from './text.ts';
import { useRemote } from './use-remote.ts';

const VERB_ICONS = { describe: Eye, list: Eye, summarise: ChartColumn, add: Plus, update: Pencil, remove: Trash2 };

export function PublishDialog({ page: { api }, path, onClose }: PageDialogProps): ReactNode {
  const text = usePublishingText();
  const route = `${path}/publication`;
  const { value, failure, busy, change } = useRemote<PublicationStatus>(api, route);
  const { offer, published } = value ?? {};
  const isCurrent = published !== undefined && published.digest === offer?.digest;

  async function download(): Promise<void> {
    saveFile(`${offer?.name || 'page'}.zip`, await (await api.request('GET', `${path}/export`)).blob());
  }

  return (
    <Dialog title={text.title} onClose={onClose}>
      {() => (
        <div className="stack publishing">
          <p className="secondary" role="status">
            {!published ? text.intro : isCurrent ? text.current : text.outdated}
          </p>
          {published && <Address url={location.origin + published.path} />}
          {offer && <Allowances offer={offer} published={published} />}
          {failure && <Problem title={text.failed} detail={failure} />}
          <div className="button-row">
            <Button title={text.exportHint} disabled={busy} onClick={() => change(download)}>
              <Download />
              {text.export}
            </Button>
            {published && (
              <Button disabled={busy} onClick={() => change(() => api.request('DELETE', route))}>
                {text.unpublish}
              </Button>
            )}
            {!isCurrent && (
              <Button
                tone="primary"
                disabled={busy}
                onClick={() => change(() => api.request('PUT', route, { digest: offer?.digest }))}
              >
                {published ? text.republish : text.publish}
              </Button>
            )}
          </div>
        </div>
      )}
    </Dialog>
  );
}

function Address({ url }: { url: string }): ReactNode {
  const text = usePublishingText();
  return (
    <div className="publishing-row">
      <CopyField label={text.address} url={url} />
      <IconButton icon={ExternalLink} label={text.open} onClick={() => open(url, '_blank', 'noopener')} />
    </div>
  );
}

interface Allowance {
  key: string;
  Icon: LucideIcon;
  title: string;
  detail?: string;
}

function allowancesOf({ grants, workflows, links, imageOrigins }: Terms, text: PublishingText): Allowance[] {
  return [
    ...grants.map((grant) => ({
      key: JSON.stringify(grant),
      Icon: VERB_ICONS[grant.verb],
      title: text.verbs[grant.verb](grant.table),
      detail: grantDetail(grant, text),
    })),
    ...workflows.map((name) => ({
      key: `workflow ${name}`,
      Icon: Workflow,
      title: text.workflow(name),
      detail: text.workflowDetail,
    })),
    ...links.map((link) => ({
      key: JSON.stringify(link),
      Icon: ArrowRight,
      title: text.link(link.name),
      detail: [
        ...new Set(link.grants.map((grant) => text.verbs[grant.verb](grant.table))),
        ...link.workflows.map(text.workflow),
      ].join(' · '),
    })),
    ...imageOrigins.map((origin) => ({ key: origin, Icon: Image, title: text.imagesFrom(origin) })),
  ];
}

function Allowances({ offer, published }: { offer: Terms; published: Terms | undefined }): ReactNode {
  const text = usePublishingText();
  const known = published && allowancesOf(published, text).map(({ key }) => key);
  const viewing: Allowance[] =
    offer.grants.length + offer.workflows.length > 0 ? [] : [{ key: '', Icon: Eye, title: text.onlyView }];
  return (
    <section>
      <h3>{text.anyone}</h3>
      <ul className="allowances">
        {[...viewing, ...allowancesOf(offer, text)].map(({ key, Icon, title, detail }) => (
          <li key={key}>
            <Icon />
            <div>
              {title}
              {detail && <small>{detail}</small>}
            </div>
            {key && known?.includes(key) === false && <mark>{text.isNew}</mark>}
          </li>
        ))}
      </ul>
    </section>
  );
}
