import { Clipboard, Notification } from '@jupyterlab/apputils';

const CONFIRMATION_TIME = 2500;

export async function copyText(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers keep that interface from pages that are served over plain HTTP.
    Clipboard.copyToSystem(text);
  }
  Notification.success(confirmation, { autoClose: CONFIRMATION_TIME });
}
