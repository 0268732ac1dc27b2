import { BookOpen } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { canChange } from '../accounts/standing.ts';
import type { Api } from '../api/api.ts';
import { LinesField } from '../controls/fields.tsx';
import { useLoaded } from '../controls/use-loaded.ts';
import { useText } from '../preferences/preferences.ts';
import { SettingForm } from './setting-form.tsx';
import { SettingList } from './setting-list.tsx';
import { SettingRow } from './setting-row.tsx';

export function SkillSettings({ api }: { api: Api }): ReactNode {
  const text = useText().skills;
  const { value, failure, reload } = useLoaded(useCallback(() => api.listSkills(), [api]));
  const [editing, setEditing] = useState<{ name?: string; text: string }>();
  const save = (source: string): Promise<void> =>
    (editing?.name ? api.changeSkill(editing.name, { text: source, was: editing.text }) : api.addSkill(source)).then(
      reload,
    );

  const rows = value?.skills.map(({ name, description, disabled, editable }) => (
    <SettingRow
      key={name}
      name={name}
      summary={description}
      enabled={!disabled}
      deleteDetail={text.deleteDetail}
      onEnable={
        canChange('skills') ? (enabled) => api.changeSkill(name, { disabled: !enabled }).then(reload) : undefined
      }
      {...(editable && {
        onEdit: async () => setEditing({ name, ...(await api.readSkill(name)) }),
        onDelete: () => api.removeSkill(name).then(reload),
      })}
    />
  ));
  return (
    <>
      <SettingList
        icon={BookOpen}
        labels={text}
        {...{ rows, failure }}
        problems={value?.problems}
        location={value?.folder}
        onAdd={canChange('skills') ? () => setEditing({ text: text.template }) : undefined}
      />
      {editing && (
        <SettingForm
          title={editing.name ?? text.add}
          onSave={(field) => save(field('text'))}
          onClose={() => setEditing(undefined)}
        >
          <LinesField label="SKILL.md" name="text" rows={14} required defaultValue={editing.text} />
        </SettingForm>
      )}
    </>
  );
}
