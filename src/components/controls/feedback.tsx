import React, { type ReactNode } from 'react';

import { useServices } from '../services';
import { Button } from './buttons';

interface MessageProps {
  tone: 'info' | 'warning' | 'error';
  children: ReactNode;
  action?: ReactNode;
}

export function Message({ tone, children, action }: MessageProps) {
  return (
    <div className="jt-Message" data-level={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <span>{children}</span>
      {action}
    </div>
  );
}

/** Shows nothing while there is no error. */
export function Failure({ error, retry }: { error: string | null; retry?: () => void }) {
  const { trans } = useServices();
  return error === null ? null : (
    <Message tone="error" action={retry && <Button onClick={retry}>{trans.__('Try again')}</Button>}>
      {error}
    </Message>
  );
}

/** With no `share`, it shows only that work goes on. */
export function Progress({ label, share }: { label: string; share?: number }) {
  return (
    <div className="jt-Progress">
      <span role="status">{label}</span>
      <progress aria-label={label} value={share} />
    </div>
  );
}

/** A thin line that takes no room, and that shows only if the wait is long enough to notice. */
export function Loading({ active }: { active: boolean }) {
  const { trans } = useServices();
  return (
    <div className="jt-Loading">{active && <div role="progressbar" aria-label={trans.__('Loading')} />}</div>
  );
}

export function Badge({ children, title, quiet }: { children: ReactNode; title?: string; quiet?: boolean }) {
  return (
    <span className="jt-Badge" data-quiet={quiet} title={title}>
      {children}
    </span>
  );
}

export function ShareBar({ share }: { share: number }) {
  return (
    <span className="jt-ShareBar" aria-hidden>
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}
