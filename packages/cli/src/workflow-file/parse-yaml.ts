import { DEFAULT_LIMITS } from "@fredica/core/internal";
import { CORE_SCHEMA, constructFromEvents, mergeTag, parseEvents, YAMLException } from "js-yaml";
import type { ParsedText } from "./outline";
import { MOST_LEVELS, type SourceText } from "./source-text";
import { explainYamlError } from "./yaml-errors";
import { YamlOutliner } from "./yaml-outliner";

const OPTIONS = {
  schema: CORE_SCHEMA.withTags(mergeTag),
  // By default, a large workflow could not share its nodes' settings.
  maxTotalMergeKeys: DEFAULT_LIMITS.definitionBytes,
};

/** YAML 1.2, with merge keys. */
export function parseYaml(source: SourceText): ParsedText {
  try {
    const events = parseEvents(source.text, { maxDepth: MOST_LEVELS });
    const root = new YamlOutliner(events, source).readDocument();
    const [value = null] = constructFromEvents(events, { ...OPTIONS, source: source.text });
    return { value, outline: () => root };
  } catch (error) {
    throw error instanceof YAMLException ? explainYamlError(error, source) : error;
  }
}
