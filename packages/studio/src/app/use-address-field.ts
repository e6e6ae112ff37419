import { useSearchParams } from "wouter";

/** A filter that is kept in the page's address, so that Back, a reload and a copied link all have it. "" is none. */
export function useAddressField(name: string): { value: string; onChange(value: string): void } {
  const [query, setQuery] = useSearchParams();
  const onChange = (value: string): void => {
    const next = new URLSearchParams(location.search);
    if (value === "") next.delete(name);
    else next.set(name, value);
    setQuery(next, { replace: true });
  };
  return { value: query.get(name) ?? "", onChange };
}
