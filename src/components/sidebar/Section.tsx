import { caretDownIcon, caretRightIcon } from '@jupyterlab/ui-components';
import React, { type ReactNode, useState } from 'react';

import { Icon } from '../controls/buttons';

export function Section({
  title,
  tools,
  children,
}: {
  title: string;
  tools: ReactNode;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(true);
  return (
    <section className="jt-Section" aria-label={title}>
      <header>
        <h3>
          <button aria-expanded={open} onClick={() => setOpen(!open)}>
            <Icon icon={open ? caretDownIcon : caretRightIcon} />
            {title}
          </button>
        </h3>
        {tools}
      </header>
      {open && children}
    </section>
  );
}
