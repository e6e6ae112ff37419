import { fieldsOf, getOwn, isObject, type Json, type JsonSchema, type Site } from "@fredica/core/model";
import { type ReactNode, useId } from "react";
import type { FieldRenderer, FieldRendererProps, FormProblem } from "../../form/field-renderer";
import { SchemaForm } from "../../form/schema-form";
import { useResource } from "../../provider/resources";
import { useEditor } from "../editor-context";
import type { ValueProps } from "./json-field";
import { MappingEditor } from "./mapping-editor";
import { useTexts } from "./messages";
import { type BuilderOptions, canBuild, SchemaBuilder } from "./schema-builder";
import { SiteContext } from "./site";
import { TemplateInput } from "./template-input";
import { ValueSection } from "./value-section";

interface Titled extends ValueProps {
  title: string;
  hint?: string;
}

export function SchemaSection({
  closed,
  defaults,
  ...section
}: Titled & BuilderOptions & { bare?: boolean }): ReactNode {
  const { title, value, onChange, readOnly } = section;
  return (
    <ValueSection {...section} fitsForm={canBuild(value)}>
      <SchemaBuilder label={title} {...{ value, onChange, readOnly, closed, defaults }} />
    </ValueSection>
  );
}

function AnswerSchema({ value, onChange, readOnly }: FieldRendererProps): ReactNode {
  return <SchemaSection bare closed title="json_schema" value={value ?? undefined} {...{ onChange, readOnly }} />;
}

/** Offers the saved models, and takes any other id too, as the host may have more. */
function ModelInput({ control, value, onChange, readOnly }: FieldRendererProps): ReactNode {
  const { client } = useEditor();
  const list = useId();
  const models = useResource(["models", "ids"], () => client?.models?.list() ?? { items: [] });
  return (
    <>
      <input
        {...control}
        className="fr-input"
        list={list}
        readOnly={readOnly}
        value={typeof value === "string" ? value : ""}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
      <datalist id={list}>
        {models.data?.items.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}

const RENDERERS: FieldRenderer[] = [
  { matches: ({ path }) => path.join() === "json_schema", component: AnswerSchema },
  { matches: ({ path }) => path.join() === "model_id", component: ModelInput },
];

interface TemplateSectionProps extends Titled {
  site: Site;
  /** Of what the template must give. Without fields in it, the user names them. */
  schema?: JsonSchema;
  owner?: string;
  problems?: readonly FormProblem[];
}

/** Edits a template: a payload, a mapping or the output. */
export function TemplateSection({ site, schema, owner, problems, ...section }: TemplateSectionProps): ReactNode {
  const texts = useTexts();
  const { title, value, onChange, readOnly } = section;
  const known = fieldsOf(schema);
  // The form itself shows the other fields of a schema that allows them.
  const isInForm = (name: string): boolean =>
    known.has(name) || (known.size > 0 && !!getOwn(schema, "additionalProperties"));
  const entries = Object.entries(isObject(value) ? value : {});
  const [listed, others] = [entries.filter(([name]) => isInForm(name)), entries.filter(([name]) => !isInForm(name))];
  const changeOthers = (next: Json | undefined): void =>
    onChange({ ...Object.fromEntries(listed), ...(next as object) });
  const takesNothing =
    isObject(getOwn(schema, "properties")) && known.size === 0 && !getOwn(schema, "additionalProperties");
  if (typeof value === "string") {
    return (
      <SiteContext.Provider value={site}>
        <ValueSection {...section} fitsForm>
          <TemplateInput schema={{}} control={{ "aria-label": title }} {...{ value, onChange, readOnly }} />
        </ValueSection>
      </SiteContext.Provider>
    );
  }
  return (
    <SiteContext.Provider value={site}>
      <ValueSection {...section} fitsForm={value === undefined || isObject(value)}>
        {known.size > 0 && (
          <SchemaForm
            label={title}
            renderers={RENDERERS}
            templateInput={TemplateInput}
            {...{ schema, value, onChange, readOnly, owner, problems }}
          />
        )}
        {known.size > 0 && others.length > 0 && <h4>{texts.otherFields}</h4>}
        {others.length > 0 || (known.size === 0 && !takesNothing) ? (
          <MappingEditor
            value={Object.fromEntries(others)}
            onChange={listed.length > 0 ? changeOthers : onChange}
            readOnly={readOnly}
          />
        ) : (
          takesNothing && <p className="fr-muted fr-small">{texts.noFields}</p>
        )}
      </ValueSection>
    </SiteContext.Provider>
  );
}
