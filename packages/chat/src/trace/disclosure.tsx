import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface DisclosureProps {
  icon: ReactNode;
  label: string;
  note?: string;
  /** Mounted only while open, so that streaming arguments cost nothing until someone looks. */
  children: ReactNode;
}

export function Disclosure({ icon, label, note, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="mortise-disclosure">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        {icon}
        <span className="mortise-disclosure-label">{label}</span>
        {note && <span className="mortise-disclosure-note">{note}</span>}
        <ChevronRight className="mortise-chevron" />
      </button>
      {open && <div className="mortise-disclosure-body">{children}</div>}
    </div>
  );
}
