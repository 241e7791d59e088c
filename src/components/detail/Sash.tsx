import React, { type KeyboardEvent, type PointerEvent } from 'react';

import { useServices } from '../services';

const [LEAST, MOST, STEP] = [0.2, 0.8, 0.05];

/** The top edge of a pane at the foot of the tab. `share` is the pane's part of the tab's height. */
export function Sash({ share, onChange }: { share: number; onChange: (share: number) => void }) {
  const { trans } = useServices();
  const resize = (wanted: number) => onChange(Math.max(LEAST, Math.min(wanted, MOST)));

  const onPointerMove = ({ currentTarget, pointerId, clientY }: PointerEvent) => {
    if (currentTarget.hasPointerCapture(pointerId)) {
      const { bottom, height } = currentTarget.closest('.jt-View')!.getBoundingClientRect();
      resize((bottom - clientY) / height);
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const wanted = { ArrowUp: share + STEP, ArrowDown: share - STEP, Home: LEAST, End: MOST }[event.key];
    if (wanted !== undefined) {
      event.preventDefault();
      resize(wanted);
    }
  };

  return (
    <div
      className="jt-Sash"
      role="separator"
      aria-label={trans.__('Height of the detail')}
      aria-valuemin={LEAST * 100}
      aria-valuemax={MOST * 100}
      aria-valuenow={Math.round(share * 100)}
      tabIndex={0}
      onPointerDown={event => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
