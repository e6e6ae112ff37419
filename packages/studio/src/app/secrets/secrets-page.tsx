import { NODE_ID } from "@fredica/core/model";
import {
  ActionDialog,
  Button,
  DeleteDialog,
  EmptyState,
  Field,
  IconButton,
  ListRow,
  Page,
  PagedList,
  TextField,
  useAction,
  useCommonTexts,
  useFormats,
  usePages,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useFields } from "../use-fields";
import { useTexts } from "./messages";

const [SHORTEST_VALUE, LONGEST_VALUE] = [8, 65_536];

const placeholderOf = (name: string): string =>
  NODE_ID.test(name) ? `%secrets.${name}%` : `%secrets[${JSON.stringify(name)}]%`;

export function SecretsPage(): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const refresh = useRefresh();
  const [editing, setEditing] = useState<string>();
  const [deleting, setDeleting] = useState<string>();
  const secrets = usePages(["secrets", "page"], async (cursor) => {
    const page = await client.secrets.list({ cursor, limit: 1000 });
    // A name with a slash belongs to an executor, as a model's key does.
    return { ...page, items: page.items.filter(({ name }) => !name.includes("/")) };
  });
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setEditing("")}>
      {texts.add}
    </Button>
  );
  const empty = (
    <EmptyState icon={KeyRound} title={texts.none}>
      {texts.noneHelp}
    </EmptyState>
  );
  return (
    <Page title={texts.title} description={texts.description} actions={add}>
      <PagedList pages={secrets} empty={empty}>
        {({ name, updated_at }) => (
          <ListRow
            key={name}
            icon={<KeyRound />}
            title={name}
            detail={<code>{placeholderOf(name)}</code>}
            aside={formats.relative(updated_at)}
            actions={
              <>
                <Button size="small" onClick={() => setEditing(name)}>
                  {texts.replace}
                </Button>
                <IconButton icon={Trash2} label={texts.delete(name)} onClick={() => setDeleting(name)} />
              </>
            }
          />
        )}
      </PagedList>
      {editing !== undefined && (
        <SecretDialog
          name={editing}
          taken={secrets.items?.map(({ name }) => name) ?? []}
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting !== undefined && (
        <DeleteDialog
          name={deleting}
          consequence={texts.deleteHelp}
          onDelete={() => client.secrets.delete(deleting).then(() => refresh("secrets"))}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Page>
  );
}

/** `name` is "" for a new secret. */
function SecretDialog(props: { name: string; taken: string[]; onClose(): void }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const refresh = useRefresh();
  const isNew = props.name === "";
  const [{ name, value }, bind] = useFields({ name: props.name, value: "" });
  // The list has it as soon as it is saved.
  const [taken] = useState(props.taken);
  const problem = name.includes("/") ? texts.noSlash : isNew && taken.includes(name.trim()) && texts.taken;
  const [isChecked, setIsChecked] = useState(false);
  const lacksName = name.trim() === "";
  const isMisfit = value.length < SHORTEST_VALUE || value.length > LONGEST_VALUE;
  const save = useAction(async () => {
    setIsChecked(true);
    if (problem || lacksName || isMisfit) return;
    await client.secrets.set(isNew ? name.trim() : name, value);
    await refresh("secrets");
    props.onClose();
  });
  return (
    <ActionDialog title={isNew ? texts.add : name} confirmLabel={common.save} action={save} onClose={props.onClose}>
      {isNew && (
        <TextField
          label={texts.name}
          placeholder="BILIBILI_COOKIES"
          required
          maxLength={256}
          error={problem || (isChecked && lacksName && texts.noName)}
          {...bind("name")}
        />
      )}
      <SecretValueField error={isChecked && isMisfit && texts.badLength} {...bind("value")} />
    </ActionDialog>
  );
}

/** A password field would drop the line breaks of a key or a cookie file. */
function SecretValueField(props: { value: string; error: ReactNode; onChange(value: string): void }): ReactNode {
  const { value, error, onChange } = props;
  const texts = useTexts();
  return (
    <Field label={texts.value} hint={texts.valueHelp} error={error} required>
      {(control) => (
        <textarea
          {...control}
          className="fr-input fr-code studio-secret"
          required
          autoComplete="off"
          spellCheck={false}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
