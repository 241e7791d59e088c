import type { Widget } from '@lumino/widgets';
import React from 'react';

import { trackerIcon } from '../components/icons';
import type { Services } from '../components/services';
import { Sidebar } from '../components/sidebar/Sidebar';
import type { Tracker } from '../model/tracker';
import { View } from './view';

export function createSidebar(services: Services, tracker: Tracker): Widget {
  const view: View = new View(services, <Sidebar tracker={tracker} />, visible =>
    tracker.setVisible(view, visible),
  );
  view.id = 'jupyter-tracker-sidebar';
  view.addClass('jt-Sidebar');
  view.title.icon = trackerIcon;
  view.title.caption = services.trans.__('Jupyter Tracker');
  view.node.setAttribute('role', 'region');
  view.node.setAttribute('aria-label', view.title.caption);
  return view;
}
