/** Sets some fields and keeps all others. `undefined` removes a field. */
export function patched<Value extends object>(value: Value, patch: { [Field in keyof Value]?: unknown }): Value {
  return Object.fromEntries(Object.entries({ ...value, ...patch }).filter(([, field]) => field !== undefined)) as Value;
}
