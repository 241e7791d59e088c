import { ReactWidget } from '@jupyterlab/ui-components';
import type { Message } from '@lumino/messaging';
import React, { type ReactNode } from 'react';

import { CrashGuard } from '../components/controls/CrashGuard';
import { Failure } from '../components/controls/feedback';
import { type Services, ServicesContext } from '../components/services';
import { messageOf } from '../model/query';

/** A Lumino shell around React content, which tells its model whether it can be seen. */
export class View extends ReactWidget {
  constructor(
    private readonly services: Services,
    private readonly content: ReactNode,
    private readonly onVisible?: (visible: boolean) => void,
  ) {
    super();
    this.addClass('jt-View');
  }

  override processMessage(message: Message): void {
    super.processMessage(message);
    if (['after-attach', 'after-detach', 'after-show', 'after-hide'].includes(message.type)) {
      this.onVisible?.(this.isVisible);
    }
  }

  protected render() {
    return (
      <ServicesContext.Provider value={this.services}>
        <CrashGuard fallback={(error, retry) => <Failure error={messageOf(error)} retry={retry} />}>
          {this.content}
        </CrashGuard>
      </ServicesContext.Provider>
    );
  }
}
