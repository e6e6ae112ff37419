import { fieldsOf, isObject, type Json, type JsonObject, type Site, scopeSchema, shapeOf } from "@fredica/core/model";
import { createContext, useContext } from "react";
import { useEditor } from "../editor-context";

/** Tells the fields inside it which template they are part of. */
export const SiteContext = createContext<Site | undefined>(undefined);

/** What may be read in the field that asks. Where no schema says what a node gives, its result in the last run does. */
export function useScope(): (() => JsonObject) | undefined {
  const site = useContext(SiteContext);
  const { store, catalogue, names, testRun } = useEditor();
  if (!site) return undefined;
  return () => {
    const scope = scopeSchema(store.definition, site, catalogue, names);
    const namespaces = fieldsOf(scope);
    for (const [id, schema] of fieldsOf(namespaces.get("context") ?? namespaces.get("ctx"))) {
      const result: Json | undefined = testRun.records.get(id)?.result;
      if (isObject(schema) && result != null) schema.anyOf = [shapeOf(result), ...(schema.anyOf as Json[])];
    }
    return scope;
  };
}
