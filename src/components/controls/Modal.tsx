import { FloatingFocusManager, useFloating } from '@floating-ui/react';
import React, { type ReactNode, useEffect, useId, useState } from 'react';

import { messageOf } from '../../model/query';
import { useServices } from '../services';
import { Failure } from './feedback';

export interface ModalProps {
  title: string;
  size?: 'small' | 'medium' | 'large';
  /** The label of the button that submits. */
  accept: string;
  canAccept?: boolean;
  /** If it rejects, the dialog shows why and keeps its inputs. */
  onAccept: () => Promise<unknown> | void;
  /** The label of the button that Escape also presses. */
  cancel?: string;
  onCancel: () => void;
  /** Stays in view below the fields, however far they scroll. */
  status?: ReactNode;
  children: ReactNode;
}

/**
 * A form that looks like JupyterLab's `Dialog`. That class closes before the work is done, takes Enter
 * and Escape from the controls inside it, and makes a file chooser wait until it has closed.
 */
export function Modal({ title, size = 'medium', canAccept = true, cancel, ...props }: ModalProps) {
  const { trans } = useServices();
  const { refs, context } = useFloating({ open: true });
  const titleId = useId();
  const [working, setWorking] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const ready = canAccept && !working;

  // When the focused control goes away or is disabled, Escape and Tab would stop working.
  useEffect(() => {
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(':disabled')) {
      context.elements.floating?.focus();
    }
  });

  const submit = async () => {
    setWorking(true);
    setError(null);
    try {
      await props.onAccept();
    } catch (reason) {
      setError(messageOf(reason));
    }
    setWorking(false);
  };

  return (
    <div className="jp-Dialog jp-ThemedContainer jt-Modal" data-jp-suppress-context-menu>
      <FloatingFocusManager context={context} returnFocus={false} closeOnFocusOut={false}>
        <form
          ref={refs.setFloating}
          className="jp-Dialog-content"
          data-size={size}
          role="dialog"
          aria-modal
          aria-labelledby={titleId}
          tabIndex={-1}
          onChange={() => setError(null)}
          onKeyDown={event => event.key === 'Escape' && props.onCancel()}
          onSubmit={event => {
            event.preventDefault();
            if (ready) {
              void submit();
            }
          }}
        >
          <h2 id={titleId} className="jp-Dialog-header">
            {title}
          </h2>
          <div className="jt-Modal-body">{props.children}</div>
          <div className="jt-Modal-status">
            {props.status}
            <Failure error={error} />
          </div>
          <div className="jt-Modal-buttons">
            <button
              type="button"
              className="jp-Dialog-button jp-mod-styled jp-mod-reject"
              onClick={props.onCancel}
            >
              {cancel ?? trans.__('Cancel')}
            </button>
            <button className="jp-Dialog-button jp-mod-styled jp-mod-accept" disabled={!ready}>
              {props.accept}
            </button>
          </div>
        </form>
      </FloatingFocusManager>
    </div>
  );
}
