import type { EditableNode, ReadPath } from "@fredica/core/model";
import type { ValueProps } from "../fields/json-field";

/** What each control of the property panel is given. */
export interface ControlProps extends ValueProps {
  node: EditableNode;
  field: keyof EditableNode;
  label: string;
  hint: string | undefined;
  /** Where other nodes read the fields that this one names. */
  readAs: ReadPath | undefined;
}
