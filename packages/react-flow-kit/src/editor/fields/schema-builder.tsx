import { type InputPort, isObject, type Json, type JsonObject, type ReadPath } from "@fredica/core/model";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "../../form/schema-form";
import { freeName } from "../../state/free-name";
import { patched } from "../../state/patched";
import { Button, IconButton } from "../../ui/button";
import { useFollowRename } from "./follow-rename";
import type { ValueProps } from "./json-field";
import { useTexts } from "./messages";
import { FieldNameInput } from "./name-input";
import { kindOfSchema, propertiesOf, SCHEMA_KINDS, type SchemaKind, withKind, withProperties } from "./schema-edits";

export interface BuilderOptions {
  /** New objects allow no other field, as models' strict modes want. */
  closed?: boolean;
  /** Fields may have defaults. */
  defaults?: boolean;
  /** Where the value that it describes is read, so that a renamed field can be followed. */
  readAs?: ReadPath;
}

interface PartProps extends BuilderOptions {
  schema: JsonObject;
  name: string;
  onChange(schema: JsonObject): void;
  readOnly: boolean;
}

const asObject = (schema: Json | undefined): JsonObject => (isObject(schema) ? schema : {});

function KindSelect({ schema, name, onChange, readOnly, closed = false }: PartProps): ReactNode {
  const texts = useTexts();
  const kind = kindOfSchema(schema);
  return (
    <select
      className="fr-input"
      aria-label={texts.typeOf(name)}
      disabled={readOnly}
      value={kind}
      onChange={({ target }) => onChange(withKind(schema, target.value as SchemaKind, closed))}
    >
      {[...new Set<SchemaKind>([...SCHEMA_KINDS, kind])].map((each) => (
        <option key={each} value={each}>
          {texts.kinds[each]}
        </option>
      ))}
    </select>
  );
}

function Choices({ schema, name, onChange, readOnly }: PartProps): ReactNode {
  const texts = useTexts();
  const [typed, setTyped] = useState<string>();
  const type = (text: string): void => {
    setTyped(text);
    onChange({ ...schema, enum: [...new Set(text.split("\n").map((line) => line.trim()))].filter(Boolean) });
  };
  return (
    <textarea
      className="fr-input"
      aria-label={texts.choicesOf(name)}
      placeholder={texts.choicesHint}
      readOnly={readOnly}
      value={typed ?? (schema.enum as string[]).join("\n")}
      onChange={({ target }) => type(target.value)}
      onBlur={() => setTyped(undefined)}
    />
  );
}

/** What a kind has besides its name: choices, the kind of its items, or fields. */
function Inside(props: PartProps): ReactNode {
  const texts = useTexts();
  const { schema, name, onChange } = props;
  const kind = kindOfSchema(schema);
  if (kind === "choice") return <Choices {...props} />;
  if (kind === "object") return <Properties {...props} />;
  if (kind !== "array") return null;
  const items = {
    ...props,
    name: texts.itemsOf(name),
    schema: asObject(schema.items),
    readAs: props.readAs && [...props.readAs, null],
    onChange: (next: JsonObject) => onChange({ ...schema, items: next }),
  };
  return (
    <>
      <div className="fr-schema-line">
        <span className="fr-muted fr-small">{texts.eachItem}</span>
        <KindSelect {...items} />
      </div>
      <Inside {...items} />
    </>
  );
}

function Properties(props: PartProps): ReactNode {
  const texts = useTexts();
  const { schema, name: parent, onChange, readOnly, defaults, closed, readAs } = props;
  const follow = useFollowRename(readAs);
  const fields = propertiesOf(schema);
  const names = new Set(fields.map(({ name }) => name));
  const [added, setAdded] = useState<string>();
  const add = (): void => {
    const name = freeName("field", names);
    setAdded(name);
    onChange(withProperties(schema, [...fields, { name, schema: { type: "string" }, required: !!closed }]));
  };
  return (
    <div className="fr-rows">
      {fields.map((field, row) => {
        const { name, required } = field;
        const change = (changes: Partial<InputPort>): void =>
          onChange(withProperties(schema, fields.with(row, { ...field, ...changes })));
        const own = asObject(field.schema);
        const part = {
          ...props,
          name,
          readAs: readAs && [...readAs, name],
          schema: own,
          onChange: (next: JsonObject) => change({ schema: next }),
        };
        const { default: fallback, title: _title, description, ...bare } = own;
        const hasDefault = defaults && !["object", "array"].includes(kindOfSchema(own));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row must keep its focus when it is renamed
          <div key={row} className="fr-schema-field">
            <div className="fr-schema-line">
              <FieldNameInput
                value={name}
                readOnly={readOnly}
                taken={names}
                isNew={name === added}
                onRename={(next) => {
                  change({ name: next });
                  follow(name, next);
                }}
              />
              <KindSelect {...part} />
              {!readOnly && (
                <IconButton
                  size="small"
                  icon={X}
                  label={texts.remove(name)}
                  onClick={() => onChange(withProperties(schema, fields.toSpliced(row, 1)))}
                />
              )}
            </div>
            <div className="fr-schema-line">
              <input
                className="fr-input"
                aria-label={texts.descriptionOf(name)}
                placeholder={texts.description}
                readOnly={readOnly}
                value={typeof description === "string" ? description : ""}
                onChange={({ target }) => part.onChange(patched(own, { description: target.value || undefined }))}
              />
              <label className="fr-check">
                <input
                  type="checkbox"
                  aria-label={texts.requiredOf(name)}
                  disabled={readOnly}
                  checked={required}
                  onChange={({ target }) => change({ required: target.checked })}
                />
                {texts.required}
              </label>
            </div>
            <Inside {...part} />
            {hasDefault && (
              <div className="fr-schema-default">
                <SchemaForm
                  label={texts.default}
                  schema={bare}
                  value={fallback}
                  readOnly={readOnly}
                  onChange={(next) => part.onChange(patched(own, { default: next }))}
                />
              </div>
            )}
          </div>
        );
      })}
      {readOnly ? (
        fields.length === 0 && <p className="fr-muted fr-small">{texts.noFields}</p>
      ) : (
        <Button size="small" icon={Plus} aria-label={texts.addFieldTo(parent)} onClick={add}>
          {texts.addField}
        </Button>
      )}
    </div>
  );
}

/** Builds the JSON Schema of an object, field by field. Keywords that it does not show are kept. */
export function SchemaBuilder({
  label,
  value,
  onChange,
  ...options
}: ValueProps & BuilderOptions & { label: string }): ReactNode {
  const empty = withKind(undefined, "object", options.closed ?? false);
  const schema = kindOfSchema(value) === "any" ? { ...asObject(value), ...empty } : asObject(value);
  const change = (next: JsonObject): void =>
    onChange(JSON.stringify(next) === JSON.stringify(empty) ? undefined : next);
  return <Inside {...options} name={label} schema={schema} onChange={change} />;
}

export function canBuild(schema: Json | undefined): boolean {
  return ["any", "object", "array", "choice"].includes(kindOfSchema(schema));
}
