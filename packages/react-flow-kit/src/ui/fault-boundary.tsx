import { Component, type ReactNode } from "react";
import { ErrorNotice } from "./feedback";

interface Props {
  /** When it changes, the children get another try. */
  resetKey: unknown;
  children: ReactNode;
}

/** Keeps a part that throws, such as a host's renderer or code that fails to load, from taking unsaved work with it. */
export class FaultBoundary extends Component<Props, { error?: unknown; resetKey?: unknown }> {
  override state: { error?: unknown; resetKey?: unknown } = {};

  static getDerivedStateFromError(error: unknown): object {
    return { error };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: { resetKey?: unknown }): object | null {
    return resetKey === state.resetKey ? null : { resetKey, error: undefined };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return <ErrorNotice error={this.state.error} onRetry={() => this.setState({ error: undefined })} />;
  }
}
