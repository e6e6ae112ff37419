import { useDefinitionList } from "@fredica/react-flow-kit/ui";
import { isPipeline } from "../../video";

/** The names of the video pipeline and its forks, by id. */
export function usePipelines(): ReadonlyMap<string, string> {
  const { data = [] } = useDefinitionList();
  return new Map(data.filter(isPipeline).map(({ id, name }) => [id, name]));
}
