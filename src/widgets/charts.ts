import type { IThemeManager } from '@jupyterlab/apputils';
import { type IRenderMimeRegistry, MimeModel } from '@jupyterlab/rendermime';
import type { TranslationBundle } from '@jupyterlab/translation';
import type { ReadonlyPartialJSONObject } from '@lumino/coreutils';

import { Observable } from '../model/observable';
import type { Charts } from '../model/workbench';

const VEGA_LITE = 'application/vnd.vegalite.v5+json';

export function createCharts(
  rendermime: IRenderMimeRegistry,
  themes: IThemeManager | null,
  trans: TranslationBundle,
): Charts {
  const current = () =>
    ({ theme: document.body.dataset.jpThemeLight === 'false' ? 'dark' : 'light' }) as const;
  const theme = new Observable(current());
  themes?.themeChanged.connect(() => theme.update(current()));

  return {
    theme,

    async draw(host, spec, signal) {
      if (!rendermime.mimeTypes.includes(VEGA_LITE)) {
        throw new Error(trans.__('Charts need @jupyterlab/vega5-extension. Enable it and reload the page.'));
      }
      const renderer = rendermime.createRenderer(VEGA_LITE);
      const model = new MimeModel({
        // Our own server wrote the spec, and users' text is only ever data in it.
        trusted: true,
        // Without a picture the renderer would paint one, for a notebook file that does not exist.
        data: { [VEGA_LITE]: spec as ReadonlyPartialJSONObject, 'image/png': 'none' },
        metadata: { [VEGA_LITE]: { embed_options: embedOptions(theme.state.theme) } },
      });
      try {
        await renderer.renderModel(model);
      } finally {
        // A renderer that is disposed while it draws would leave its listeners behind.
        if (signal.aborted) {
          renderer.dispose();
        } else {
          signal.addEventListener('abort', () => {
            renderer.dispose();
            // Vega's tooltip lives outside the chart, and hides only when the pointer leaves a mark.
            document.getElementById('vg-tooltip-element')?.classList.remove('visible');
          });
          host.replaceChildren(renderer.node);
        }
      }
    },
  };
}

/** The spec brings its colors for the theme, but cannot know the theme's font. */
function embedOptions(theme: string): ReadonlyPartialJSONObject {
  const font = getComputedStyle(document.body).getPropertyValue('--jp-ui-font-family').trim();
  return { actions: false, renderer: 'svg', tooltip: { theme }, config: { font } };
}
