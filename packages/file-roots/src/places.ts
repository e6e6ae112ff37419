import { createHash } from "node:crypto";
import { dirname, join, relative, resolve, sep } from "node:path";
import { look } from "./file-checks";
import { folded, isWithin, realPath } from "./real-path";
import type { AllowedRoot, RootList } from "./root-list";

const TENANTS = "tenants";

/** The real place that a path of the host's own runs leads to, if that is in a root. */
export async function hostPlace({ allowed }: RootList, path: string): Promise<string | undefined> {
  const roots = await Promise.all(allowed.map((root) => realPath(root.path)));
  const place = await realPath(resolve(await baseOf(allowed[0].path), path));
  return roots.some((root) => isWithin(root, place)) ? place : undefined;
}

/**
 * The same for a tenant, to whom its own folder in a root stands for that root. So a path that the host has set for all
 * its tenants, such as `paths.output`, leads each to its own.
 */
export async function tenantPlace({ allowed }: RootList, tenantId: string, path: string): Promise<string | undefined> {
  const roots = await Promise.all(allowed.map((root) => viewOf(root, tenantId)));
  const [first] = roots as [RootView];
  const asked = await realPath(resolve(first.own ?? (await baseOf(allowed[0].path)), path));
  if (roots.some(({ own }) => own && isWithin(own, asked))) return asked;

  const holders = roots.filter(({ real }) => isWithin(real, asked)).sort((a, b) => b.real.length - a.real.length);
  const isAnothers = ({ real, isShared }: RootView): boolean =>
    !isShared && folded(relative(real, asked).split(sep)[0] as string) === TENANTS;
  const [innermost] = holders;
  if (!innermost || holders.some(isAnothers)) return undefined;
  if (innermost.isShared) return asked;
  if (!innermost.own) return undefined;
  const place = await realPath(join(innermost.own, relative(innermost.real, asked)));
  return isWithin(innermost.own, place) ? place : undefined;
}

interface RootView {
  readonly real: string;
  readonly isShared: boolean;
  /** The tenant's folder. A shared root has none, and nor has a single file. */
  readonly own: string | undefined;
}

async function viewOf({ path, isShared }: AllowedRoot, tenantId: string): Promise<RootView> {
  const real = await realPath(path);
  const hasOwn = !isShared && !(await look(real))?.isFile();
  return { real, isShared, own: hasOwn ? await realPath(join(real, TENANTS, folderNameOf(tenantId))) : undefined };
}

/** An id may be "..", hold a "/", or differ from another only in a way that the disk ignores. */
function folderNameOf(tenantId: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(tenantId)) return tenantId;
  const digest = createHash("sha256").update(JSON.stringify(tenantId)).digest("hex");
  return `${tenantId.replace(/[^\w-]/g, "_").slice(0, 32)}~${digest.slice(0, 32)}`;
}

async function baseOf(firstRoot: string): Promise<string> {
  return (await look(firstRoot))?.isFile() ? dirname(firstRoot) : firstRoot;
}
