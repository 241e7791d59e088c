import {
  autoUpdate,
  flip,
  FloatingFocusManager,
  offset,
  shift,
  size,
  useClick,
  useDismiss,
  useFloating,
  useInteractions,
} from '@floating-ui/react';
import { caretDownEmptyThinIcon } from '@jupyterlab/ui-components';
import React, { type ComponentProps, type ReactNode, useState } from 'react';

import { Icon } from './buttons';

interface PickerProps extends Omit<ComponentProps<'button'>, 'children'> {
  /** What is chosen now. */
  summary: ReactNode;
  placeholder?: string;
  /** The list, which exists only while the picker is open. */
  children: (close: () => void) => ReactNode;
}

/** A button that opens a searchable `OptionList`. */
export function Picker({ summary, placeholder, children, ...button }: PickerProps) {
  const [open, setOpen] = useState(false);
  const { refs, floatingStyles, context } = useFloating({
    open,
    onOpenChange: setOpen,
    placement: 'bottom-start',
    strategy: 'fixed',
    whileElementsMounted: autoUpdate,
    middleware: [
      offset(2),
      flip({ padding: 8 }),
      shift({ padding: 8 }),
      size({
        apply: ({ rects, elements }) =>
          elements.floating.style.setProperty('--jt-anchor', `${rects.reference.width}px`),
      }),
    ],
  });
  const { getReferenceProps, getFloatingProps } = useInteractions([useClick(context), useDismiss(context)]);

  return (
    <>
      <button
        ref={refs.setReference}
        type="button"
        className="jt-Input jt-Picker"
        aria-haspopup="listbox"
        aria-expanded={open}
        {...getReferenceProps(button)}
      >
        <span className={summary ? undefined : 'jt-muted'}>{summary || placeholder}</span>
        <Icon icon={caretDownEmptyThinIcon} />
      </button>
      {open && (
        <FloatingFocusManager context={context} modal={false}>
          <div ref={refs.setFloating} className="jt-Popover" style={floatingStyles} {...getFloatingProps()}>
            {children(() => setOpen(false))}
          </div>
        </FloatingFocusManager>
      )}
    </>
  );
}
