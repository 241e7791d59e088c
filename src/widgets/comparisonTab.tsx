import { MainAreaWidget } from '@jupyterlab/apputils';
import type { Message } from '@lumino/messaging';
import React from 'react';

import { ComparisonView } from '../components/comparison/ComparisonView';
import { trackerIcon } from '../components/icons';
import type { Services } from '../components/services';
import type { Comparison } from '../model/comparison';
import { View } from './view';

export class ComparisonTab extends MainAreaWidget<View> {
  constructor(services: Services, comparison: Comparison) {
    const content = <ComparisonView comparison={comparison} />;
    super({ content: new View(services, content, visible => comparison.setVisible(visible)) });
    this.id = 'jupyter-tracker-comparison';
    this.content.addClass('jt-Comparison');
    this.toolbar.hide();
    this.title.icon = trackerIcon;

    const { project } = comparison.tracker;
    const label = () => {
      const name = project.state.value?.name;
      this.title.label = name ? services.trans.__('Compare: %1', name) : services.trans.__('Compare');
    };
    label();
    project.changed.connect(label, this);
  }

  protected override onActivateRequest(message: Message): void {
    super.onActivateRequest(message);
    this.node.querySelector<HTMLElement>('[role=grid]')?.focus({ preventScroll: true });
  }
}
