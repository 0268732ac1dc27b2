import type { ReactNode } from 'react';
import { FormDialog } from '../controls/form-dialog.tsx';

interface SettingFormProps {
  title: string;
  /** `field` answers what was typed under a name. */
  onSave(field: (name: string) => string): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function SettingForm({ onSave, ...rest }: SettingFormProps): ReactNode {
  return <FormDialog {...rest} onSubmit={(values) => onSave((name) => values[name] ?? '')} />;
}
