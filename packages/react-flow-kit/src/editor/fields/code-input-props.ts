import type { JsonObject } from "@fredica/core/model";

export interface CodeInputProps {
  language: "template" | "condition" | "json";
  /** Attributes that give it its name. */
  control: object;
  value: string;
  onChange?(text: string): void;
  /** What may be read here, as `scopeSchema` gives it. It is asked only when names are wanted. */
  scope?(): JsonObject;
  /** The whole text is one value, such as a list, so an empty field suggests names at once. */
  wantsValue?: boolean;
  /** The JSON that stands in when the whole text is one value, and that is missing. Default null. */
  fallback?: string;
  readOnly?: boolean;
  placeholder?: string;
  /** Takes all the height that its parent has. */
  fill?: boolean;
}
