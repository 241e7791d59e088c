import { Component, type ReactNode } from 'react';

interface Props {
  /** What to show instead. `retry` draws the children afresh. */
  fallback: (error: unknown, retry: () => void) => ReactNode;
  children: ReactNode;
}

interface State {
  crash: { error: unknown } | null;
}

/** Without it, React answers a fault in drawing by leaving the view blank. */
export class CrashGuard extends Component<Props, State> {
  override state: State = { crash: null };

  static getDerivedStateFromError(error: unknown) {
    return { crash: { error } };
  }

  override render() {
    const { crash } = this.state;
    return crash
      ? this.props.fallback(crash.error, () => this.setState({ crash: null }))
      : this.props.children;
  }
}
