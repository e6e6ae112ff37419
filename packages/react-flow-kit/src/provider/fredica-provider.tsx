import type { WorkflowNode } from "@fredica/core/model";
import { QueryClient } from "@tanstack/react-query";
import { type ComponentType, createContext, type ReactNode, useContext, useMemo } from "react";
import type { FieldRenderer } from "../form/field-renderer";
import type { KitClient } from "./client";

export type Locale = "en" | "zh-CN";
export type Theme = "light" | "dark" | "system";

export interface KitSettings {
  client?: KitClient | undefined;
  /**
   * With it, editors back up unsaved work in the browser, and offer it after a crash to whoever has the same key. So it
   * must name the server, the tenant and the user.
   */
  recoveryKey?: string | undefined;
  /** Default "en". */
  locale: Locale;
  /** Default "system". */
  theme: Theme;
  /** Hides every control that would change something. */
  readOnly: boolean;
  /** Draw the body of a node's card, by its `task_type` or else its `type`. */
  nodeRenderers: Readonly<Record<string, ComponentType<{ node: WorkflowNode }>>>;
  /** Draw the form fields that they match. The first match wins. */
  fieldRenderers: readonly FieldRenderer[];
  /** Shows a text of the workflow, node, input or task type `id` in other words. It changes nothing that is saved. */
  translate(text: string, id: string): string;
}

export interface FredicaProviderProps extends Partial<KitSettings> {
  children?: ReactNode;
}

const KitContext = createContext<KitSettings>({
  locale: "en",
  theme: "system",
  readOnly: false,
  nodeRenderers: {},
  fieldRenderers: [],
  translate: (text) => text,
});

const newCache = (): QueryClient =>
  new QueryClient({ defaultOptions: { queries: { retry: false, networkMode: "always" } } });

const CacheContext = createContext(newCache());

/** Gives the components below it their data and settings. One inside another keeps what it does not set. */
export function FredicaProvider(props: FredicaProviderProps): ReactNode {
  const outer = useKit();
  const outerCache = useCache();
  const {
    client = outer.client,
    // Another client may be another customer's.
    recoveryKey = client === outer.client ? outer.recoveryKey : undefined,
    locale = outer.locale,
    theme = outer.theme,
    readOnly = outer.readOnly,
    nodeRenderers = outer.nodeRenderers,
    fieldRenderers = outer.fieldRenderers,
    translate = outer.translate,
  } = props;
  const settings = useMemo(
    () => ({ client, recoveryKey, locale, theme, readOnly, nodeRenderers, fieldRenderers, translate }),
    [client, recoveryKey, locale, theme, readOnly, nodeRenderers, fieldRenderers, translate],
  );
  // Each client has its own cache, so that one customer's data is never shown to the next.
  const cache = useMemo(() => (client === outer.client ? outerCache : newCache()), [client, outer.client, outerCache]);
  return (
    <KitContext.Provider value={settings}>
      <CacheContext.Provider value={cache}>{props.children}</CacheContext.Provider>
    </KitContext.Provider>
  );
}

export function useKit(): KitSettings {
  return useContext(KitContext);
}

export function useCache(): QueryClient {
  return useContext(CacheContext);
}

export function useClient(): KitClient {
  const { client } = useKit();
  if (!client) throw new Error("This component needs data. Put it inside <FredicaProvider client={…}>.");
  return client;
}
