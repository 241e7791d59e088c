import { Widget } from '@lumino/widgets';
import React, { type ComponentType } from 'react';

import { CrashGuard } from '../components/controls/CrashGuard';
import { Failure } from '../components/controls/feedback';
import { Modal } from '../components/controls/Modal';
import type { Services } from '../components/services';
import { messageOf } from '../model/query';
import { View } from './view';

/** Opens the panel's dialogs, one at a time. */
export class Dialogs {
  private open = false;

  constructor(private readonly services: Services) {}

  /** Resolves with what the dialog passes to `onClose`, once the focus is back where it was. */
  show<Props extends { onClose: (result?: never) => void }>(
    Dialog: ComponentType<Props>,
    props: Omit<Props, 'onClose'>,
  ): Promise<Parameters<Props['onClose']>[0] | undefined> {
    // A double click asks twice, since a command loads the project before it gets here.
    if (this.open) {
      return Promise.resolve(undefined);
    }
    this.open = true;
    const opener = document.activeElement as HTMLElement | null;
    return new Promise(resolve => {
      const onClose = (result?: never) => {
        if (!view.isDisposed) {
          view.dispose();
          this.open = false;
          opener?.focus({ preventScroll: true });
          resolve(result);
        }
      };
      const { trans } = this.services;
      const crashed = (error: unknown, retry: () => void) => (
        <Modal
          title={trans.__('The dialog failed')}
          accept={trans.__('Start over')}
          onAccept={retry}
          onCancel={() => onClose()}
        >
          <Failure error={messageOf(error)} />
        </Modal>
      );
      const view = new View(
        this.services,
        <CrashGuard fallback={crashed}>
          <Dialog {...({ ...props, onClose } as Props)} />
        </CrashGuard>,
      );
      view.addClass('jt-Dialogs');
      Widget.attach(view, document.body);
    });
  }
}
