import { didYouMean, getOwn, isObject, type Json, portMismatch, quote } from "@fredica/core/model";
import type { Contract } from "./contract";
import type { Element } from "./graph";
import { NETWORK_OUTPUTS } from "./messages";
import { mentionedInputs, type NamedInput, requiredIn } from "./named-inputs";
import { describeElement, type NetworkProblem, problemAt } from "./problems";

export interface Party {
  readonly element: Element;
  /** Undefined if its workflow is broken, which is reported by itself. */
  readonly contract: Contract | undefined;
}

/** What is wrong with the inputs that `receiver` gets when `sender` sets it off, in a run from `entry`. */
export function checkFit(sender: Party, receiver: Party, entry: Party): NetworkProblem[] {
  if (!receiver.contract || neverSends(sender)) return [];
  const inputs = mentionedInputs(receiver.contract.input_schema);
  const suppliers = sender.element === entry.element ? [entry] : [sender, entry];
  return inputs.flatMap((input) => checkInput(input, receiver.element, suppliers) ?? []);
}

function checkInput(input: NamedInput, receiver: Element, suppliers: readonly Party[]): NetworkProblem | undefined {
  const { name, schema } = input;
  if (name === NETWORK_OUTPUTS) {
    if (!portMismatch({ type: "array" }, schema)) return undefined;
    return problemAt(receiver, "input_type_mismatch", name, `gets the replies in ${quote(name)}. Make it an array.`);
  }
  for (const { element, contract } of suppliers) {
    const output = contract?.output_schema;
    const offer = getOwn(getOwn(output, "properties"), name);
    if (offer === undefined && mayHaveOtherFields(output)) return undefined;
    if (offer === undefined || (getOwn(offer, "type") === "null" && !input.takesNull)) continue;
    const mismatch = portMismatch(offer, schema) ?? missingField(offer, schema);
    if (!mismatch) return undefined;
    const sentence = `cannot take its input ${quote(name)} from the ${describeElement(element)}, which ${mismatch}.`;
    return problemAt(receiver, "input_type_mismatch", name, sentence, element);
  }
  if (!input.isNeeded) return undefined;

  const offered = suppliers.flatMap(({ contract }) => Object.keys(getOwn(contract?.output_schema, "properties") ?? {}));
  const places = suppliers.map(({ element }) => `the ${describeElement(element)}`).join(" or ");
  const others = offered.filter((field) => field !== name);
  const fix = didYouMean(name, others) || " Add it there, or give the input a default.";
  const sentence = `needs the input ${quote(name)}, which is not in the output of ${places}.${fix}`;
  return problemAt(receiver, "input_unfilled", name, sentence, suppliers[0]?.element);
}

function mayHaveOtherFields(schema: Json | undefined): boolean {
  return getOwn(schema, "additionalProperties") !== false;
}

/** Names a required field, at any depth, that the offered object is known to lack. */
function missingField(offer: Json | undefined, wanted: Json | undefined): string | undefined {
  const [offered, asked] = [getOwn(offer, "properties"), getOwn(wanted, "properties")];
  if (!isObject(offered)) return undefined;
  const isLacking = (name: string): boolean =>
    getOwn(offered, name) === undefined && getOwn(getOwn(asked, name), "default") === undefined;
  const lacking = mayHaveOtherFields(offer) ? undefined : requiredIn(wanted).find(isLacking);
  if (lacking !== undefined) return `gives no field ${quote(lacking)}`;
  for (const [name, field] of Object.entries(offered)) {
    const inField = missingField(field, getOwn(asked, name));
    if (inField) return `${inField}, in its field ${quote(name)}`;
  }
  return undefined;
}

/** Its output is written so that it always ends the path. */
export function neverSends({ contract }: Party): boolean {
  const isBlank = (schema: Json | undefined): boolean => [null, ""].some((blank) => blank === getOwn(schema, "const"));
  const output = contract?.output_schema;
  if (mayHaveOtherFields(output)) return isBlank(output);
  return Object.values(getOwn(output, "properties") ?? {}).every(isBlank);
}
