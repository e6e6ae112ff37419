import {
  type EditableDefinition,
  followFields,
  graphOf,
  isObject,
  type JsonObject,
  renameNodes,
} from "@fredica/core/model";
import type { MergeRules } from "../../saving/merge";
import { propertiesOf, withProperties } from "../fields/schema-edits";

export const WORKFLOW_MERGE: MergeRules<EditableDefinition> = {
  cards: ["nodes"],
  lines: { list: "edges", ends: ["source_node_id", "target_node_id"] },
  namings: [
    {
      itemsOf: (definition) =>
        graphOf(definition).vertices.map(({ node, incoming, outgoing }) => {
          const { id, type, task_type, position, ...traits } = node as object as JsonObject;
          const joins = Object.fromEntries([
            ...incoming.map(({ source }) => [`from ${source.node.id}`, true]),
            ...outgoing.map(({ target }) => [`to ${target.node.id}`, true]),
          ]);
          const surroundings = { joins, position: JSON.stringify(position ?? null) };
          return { name: String(id), kind: `${type} ${task_type}`, traits, surroundings };
        }),
      rename: renameNodes,
    },
    {
      isNameAll: true,
      itemsOf: ({ input_schema }) =>
        propertiesOf(input_schema).map(({ name, schema }) => {
          const { type, ...traits } = isObject(schema) ? schema : ({} as JsonObject);
          return { name, kind: String(type), traits };
        }),
      rename(definition, renames) {
        const schema = definition.input_schema as JsonObject;
        const inputs = propertiesOf(schema).map((input) => ({ ...input, name: renames.get(input.name) ?? input.name }));
        return { ...followFields(definition, ["inputs"], renames), input_schema: withProperties(schema, inputs) };
      },
    },
  ],
};
