import type { Json, JsonPath } from "@fredica/core";
import { getOwn } from "@fredica/core/internal";
import type { DataFile } from "./data-file";

export const isExport = ({ content }: DataFile): boolean => getOwn(content as Json, "format") === "fredica-workflow";

/** The workflows in an export, each as if it were a file, so that one can be run or checked without an import. */
export function partsOfExport(file: DataFile): { definition: DataFile; subWorkflows: DataFile[] } {
  const part = (content: unknown, path: string, place: JsonPath): DataFile => ({
    name: file.name,
    path,
    content,
    locate: (problems) => file.locate(problems.map((problem) => ({ ...problem, path: [...place, ...problem.path] }))),
  });
  const children = getOwn(file.content as Json, "sub_workflows");
  return {
    definition: part(getOwn(file.content as Json, "definition"), file.path, ["definition"]),
    subWorkflows: (Array.isArray(children) ? children : []).map((child, index) =>
      part(child, `${file.path}#${index}`, ["sub_workflows", index]),
    ),
  };
}
