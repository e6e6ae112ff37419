import { identifierSchema } from "@fredica/core/model";
import { Pencil, Plus, Trash2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { WorkflowSelect } from "../../start-panel/workflow-select";
import { Button, IconButton } from "../../ui/button";
import { CheckField, SelectField, TextField } from "../../ui/inputs";
import { Menu } from "../../ui/menu";
import { useCommonTexts } from "../../ui/messages";
import { type AnyElement, elementsOf, keyOf, type Place, stationsOf, titleOf } from "../elements";
import { useTexts } from "../messages";
import { ContractView } from "./contract-view";
import { useEditing } from "./editor-context";
import { connect, isTaken, remove, rename, update } from "./edits";
import { ProblemList, problemsAt } from "./problem-list";

interface ElementProps {
  place: Place;
  element: AnyElement;
}

export function ElementPanel({ place, element }: ElementProps): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const { network, validation, readOnly, edit, editAndSelect, select, openWorkflow } = useEditing();
  const { workflow_def_id } = element;
  const change = (fields: Partial<AnyElement>, group?: string): void => edit(update(network, place, fields), group);
  const kind =
    place.kind === "link" && stationsOf(network).get(element.target_id)?.kind === "entry" ? "reply" : place.kind;
  const contract = validation?.contracts.find((it) => it.workflow_def_id === workflow_def_id);
  const targets = elementsOf(network, "point", "entry").map((target) => ({
    label: (target.place.kind === "entry" ? texts.replyTo : texts.linkTo)(titleOf(target.element)),
    onSelect: () => editAndSelect(connect(network, place, target.place)),
  }));
  return (
    <>
      <div className="fr-inspector-head">
        <div className="fr-grow">
          <h3>{texts.kinds[kind]}</h3>
          <p className="fr-muted fr-small">{texts.about[kind]}</p>
        </div>
        <IconButton icon={X} label={common.close} onClick={() => select(undefined)} />
      </div>
      <div className="fr-network-form">
        <ProblemList {...problemsAt(validation, place, element.id)} />
        <fieldset disabled={readOnly}>
          <div className="fr-network-pair">
            <TextField
              label={texts.label}
              placeholder={element.id}
              value={element.label ?? ""}
              onChange={(label) => change({ label: label || undefined }, `label ${keyOf(place)}`)}
            />
            <IdField place={place} element={element} />
          </div>
          {place.kind !== "point" && (
            <div className="fr-network-pair">
              {place.kind === "link" && <EndField place={place} element={element} end="source_id" />}
              <EndField place={place} element={element} end="target_id" />
            </div>
          )}
          {place.kind === "entry" && (
            <CheckField
              label={texts.enabled}
              value={element.enabled !== false}
              onChange={(isOn) => change({ enabled: isOn ? undefined : false })}
            />
          )}
          <WorkflowSelect
            value={workflow_def_id ?? ""}
            onChange={(id) => change({ workflow_def_id: id || undefined })}
          />
        </fieldset>
        <div className="fr-row">
          {workflow_def_id !== undefined && (
            <Button size="small" icon={Pencil} onClick={() => openWorkflow(place, workflow_def_id)}>
              {texts.openWorkflow}
            </Button>
          )}
          {!readOnly && (
            <Button size="small" icon={Plus} onClick={() => openWorkflow(place, undefined)}>
              {texts.newWorkflow}
            </Button>
          )}
        </div>
        {contract && <ContractView contract={contract} />}
        {!readOnly && (
          <div className="fr-row fr-network-form-end">
            {place.kind === "point" && <Menu trigger={<Button icon={Plus}>{texts.addLink}</Button>} items={targets} />}
            <Button
              icon={Trash2}
              onClick={() => {
                edit(remove(network, place));
                select(undefined);
              }}
            >
              {common.delete}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}

/** The id follows what is typed whenever that could be one, so that a save in mid-typing loses nothing. */
function IdField({ place, element }: ElementProps): ReactNode {
  const texts = useTexts();
  const { network, edit } = useEditing();
  const [typed, setTyped] = useState<string>();
  const faultOf = (text: string): string | undefined => {
    const id = text.trim();
    if (!identifierSchema.safeParse(id).success) return texts.idEmpty;
    return id !== element.id && isTaken(network, place.kind, id) ? texts.idTaken : undefined;
  };
  const type = (text: string): void => {
    setTyped(text);
    if (!faultOf(text)) edit(rename(network, place, text.trim()), `id ${keyOf(place)}`);
  };
  return (
    <TextField
      label={texts.id}
      className="fr-input fr-code"
      error={typed !== undefined && faultOf(typed)}
      value={typed ?? element.id}
      onChange={type}
      onBlur={() => setTyped(undefined)}
    />
  );
}

function EndField({ place, element, end }: ElementProps & { end: "source_id" | "target_id" }): ReactNode {
  const texts = useTexts();
  const { network, edit } = useEditing();
  const mayReply = place.kind === "link" && end === "target_id";
  const choices = mayReply ? elementsOf(network, "point", "entry") : elementsOf(network, "point");
  const options = choices.map(
    ({ place: { kind }, element: other }) =>
      [other.id, kind === "entry" ? texts.replyTo(titleOf(other)) : titleOf(other)] as const,
  );
  const value = options.find(([id]) => id === element[end])?.[0] ?? "";
  return (
    <SelectField
      label={texts.ends[end]}
      options={value === "" ? [["", texts.choose], ...options] : options}
      value={value}
      onChange={(id) => edit(update(network, place, { [end]: id }))}
    />
  );
}
