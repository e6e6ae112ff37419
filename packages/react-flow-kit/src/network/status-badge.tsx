import type { NetworkRunStatus } from "@fredica/network/model";
import { CircleStop } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, StatusBadge } from "../ui/badge";
import { useTexts } from "./messages";

export function NetworkStatusBadge({ status }: { status: NetworkRunStatus }): ReactNode {
  const { stopped } = useTexts();
  return status === "stopped" ? <Badge icon={CircleStop}>{stopped}</Badge> : <StatusBadge status={status} />;
}
