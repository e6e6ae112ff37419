import type { WorkflowNode } from "@fredica/core/model";
import { QueryClient } from "@tanstack/react-query";
import { type ComponentType, createContext, type ReactNode, useContext, useMemo, useState } from "react";
import type { FieldRenderer } from "../form/field-renderer";
import type { KitClient } from "./client";

export type Locale = "en" | "zh-CN";
export type Theme = "light" | "dark" | "system";

export interface KitSettings {
  client?: KitClient | undefined;
  /**
   * With it, editors back up unsaved work in the browser, and offer it after a crash to whoever has the same key in
   * the same account. So it must name the user.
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

/** The client in whose name data is cached. */
const CacheOwnerContext = createContext<KitClient | undefined>(undefined);

/** Gives the components below it their data and settings. One inside another keeps what it does not set. */
export function FredicaProvider(props: FredicaProviderProps): ReactNode {
  const outer = useKit();
  const outerCache = useCache();
  const outerOwner = useCacheOwner();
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
  // A mounted query never moves to another cache, so this one stays, and keys keep the clients apart.
  const [cache] = useState(() => (outer.client ? outerCache : newCache()));
  const owner = client === outer.client ? outerOwner : client;
  return (
    <KitContext.Provider value={settings}>
      <CacheContext.Provider value={cache}>
        <CacheOwnerContext.Provider value={owner}>{props.children}</CacheOwnerContext.Provider>
      </CacheContext.Provider>
    </KitContext.Provider>
  );
}

interface StandInProps {
  client: KitClient | undefined;
  /** An earlier client of the same account, whose cached data is kept. */
  owner: KitClient | undefined;
  children: ReactNode;
}

/** Gives the components below it another client than the provider's, and changes nothing else. */
export function StandIn({ client, owner, children }: StandInProps): ReactNode {
  const outer = useKit();
  const settings = useMemo(() => ({ ...outer, client }), [outer, client]);
  return (
    <KitContext.Provider value={settings}>
      <CacheOwnerContext.Provider value={owner}>{children}</CacheOwnerContext.Provider>
    </KitContext.Provider>
  );
}

export function useKit(): KitSettings {
  return useContext(KitContext);
}

export function useCache(): QueryClient {
  return useContext(CacheContext);
}

export function useCacheOwner(): KitClient | undefined {
  return useContext(CacheOwnerContext);
}

export function useClient(): KitClient {
  const { client } = useKit();
  if (!client) throw new Error("This component needs data. Put it inside <FredicaProvider client={…}>.");
  return client;
}
