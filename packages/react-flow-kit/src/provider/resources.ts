import {
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useCallback, useMemo, useRef } from "react";
import { useCache, useCacheOwner } from "./fredica-provider";

type Key = readonly unknown[];

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Each client has keys of its own, so that one customer's data is never shown to the next. */
function useOwnKey(key: Key): Key {
  const owner = useCacheOwner();
  if (owner && !serials.has(owner)) serials.set(owner, ++lastSerial);
  return [...key, { client: owner && serials.get(owner) }];
}

/** Loads something once for all the components that ask for the same key. */
export function useResource<Data>(
  key: Key,
  load: () => Data | Promise<Data>,
  options?: Omit<UseQueryOptions<Data>, "queryKey" | "queryFn">,
): UseQueryResult<Data> {
  return useQuery({ ...options, queryKey: useOwnKey(key), queryFn: async () => load() }, useCache());
}

export interface Pages<Item> {
  /** Undefined until the first page is here. */
  items: Item[] | undefined;
  error: Error | null;
  /** Undefined after the last page. */
  loadMore: (() => void) | undefined;
  reload(): void;
}

/** Loads a list a page at a time. */
export function usePages<Item>(
  key: Key,
  load: (cursor: string | undefined) => Promise<{ items: Item[]; next_cursor: string | null }>,
  options?: { refetchInterval?: number },
): Pages<Item> {
  const { data, error, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery(
    {
      ...options,
      queryKey: useOwnKey(key),
      queryFn: ({ pageParam }) => load(pageParam),
      initialPageParam: undefined as string | undefined,
      getNextPageParam: (page) => page.next_cursor,
    },
    useCache(),
  );
  const items = useMemo(() => data?.pages.flatMap((page) => page.items), [data]);
  return { items, error, loadMore: hasNextPage ? () => void fetchNextPage() : undefined, reload: () => void refetch() };
}

/** Gives a function that loads again everything whose key begins with its arguments. */
export function useRefresh(): (...key: Key) => Promise<void> {
  const cache = useCache();
  return useCallback((...key) => cache.invalidateQueries({ queryKey: key }), [cache]);
}

export interface Action<Input = void> {
  run(input: Input): void;
  busy: boolean;
  error: Error | null;
  reset(): void;
}

/** A write, with the state that its button and its error message need. A `run` while one is under way does nothing. */
export function useAction<Input = void>(perform: (input: Input) => Promise<unknown>): Action<Input> {
  // `busy` comes a render later, which is too late for the second of two quick clicks or keys.
  const isRunning = useRef(false);
  const onSettled = (): void => {
    isRunning.current = false;
  };
  const { mutate, isPending, error, reset } = useMutation(
    { mutationFn: perform, onSettled, networkMode: "always" },
    useCache(),
  );
  const run = useCallback(
    (input: Input) => {
      if (isRunning.current) return;
      isRunning.current = true;
      mutate(input);
    },
    [mutate],
  );
  return { run, busy: isPending, error, reset };
}

/** Whether a load failed because its subject has been deleted. What is cached of it must then not be shown. */
export function isGone(error: unknown): boolean {
  return /_not_found$/.test(Object(error).code);
}
