import { flip, offset, shift, useFloating } from '@floating-ui/react';
import React, { type RefObject, useEffect, useState } from 'react';

import type { Table } from '../../model/comparison';
import { useExplanation } from './explanation';
import { placeOf } from './lines';

/** How long the pointer rests on a cell before it is explained, in milliseconds. */
const REST = 350;

type Place = NonNullable<ReturnType<typeof placeOf>>;

/** Explains the cell under the pointer. A `title` would not do, since it cannot wait for the server. */
export function CellTooltip({ table, scroller }: { table: Table; scroller: RefObject<HTMLElement> }) {
  const [place, setPlace] = useState<Place | null>(null);

  useEffect(() => {
    let timer: number | undefined;
    const hide = () => {
      clearTimeout(timer);
      setPlace(null);
    };
    const wait = ({ target }: Event) => {
      hide();
      timer = window.setTimeout(() => setPlace(placeOf(target)), REST);
    };
    const listening = new AbortController();
    const listeners = { mouseover: wait, mouseleave: hide, mousedown: hide, keydown: hide, scroll: hide };
    for (const [type, listener] of Object.entries(listeners)) {
      scroller.current!.addEventListener(type, listener, { signal: listening.signal });
    }
    return () => {
      listening.abort();
      hide();
    };
  }, [scroller, table]);

  return place && <Sentence table={table} place={place} />;
}

function Sentence({ table, place }: { table: Table; place: Place }) {
  const text = useExplanation(table, place);
  const { refs, floatingStyles } = useFloating({
    elements: { reference: place.node },
    strategy: 'fixed',
    middleware: [offset(4), flip(), shift({ padding: 8 })],
  });
  return (
    text && (
      <div ref={refs.setFloating} className="jt-Tooltip" role="tooltip" style={floatingStyles}>
        {text}
      </div>
    )
  );
}
