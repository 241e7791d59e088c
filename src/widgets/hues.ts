import type { Settings } from '../model/settings';

/** Puts the hues on the document, where the comparison tab and tables in cell outputs both find them. */
export function publishHues(settings: Settings): void {
  for (const tone of ['value', 'better', 'worse'] as const) {
    document.documentElement.style.setProperty(`--jt-${tone}`, settings[`${tone}Color`] ?? null);
  }
}
