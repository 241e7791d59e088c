import type { IDocumentManager } from '@jupyterlab/docmanager';
import { FileBrowserModel, FileDialog } from '@jupyterlab/filebrowser';
import type { ITranslator } from '@jupyterlab/translation';

import type { Files } from '../model/workbench';

const MAX_UPLOAD_GB = 2;

export function createFiles(manager: IDocumentManager, translator: ITranslator): Files {
  return {
    async choose(title, folder, extension = '') {
      const { value } = await FileDialog.getOpenFiles({
        manager,
        translator,
        title,
        defaultPath: folder,
        filter: item => (item.type === 'directory' || item.name.endsWith(extension) ? {} : null),
      });
      return value?.find(item => item.type !== 'directory')?.path ?? null;
    },

    // The file browser's model sends large files in chunks, and asks before it overwrites one.
    async upload(file, folder, onProgress) {
      if (file.size > MAX_UPLOAD_GB * 2 ** 30) {
        const trans = translator.load('jupyter_tracker');
        throw new Error(
          trans.__(
            '%1 is larger than the upload limit of %2 GB. Copy it to the server in another way, and choose it there.',
            file.name,
            MAX_UPLOAD_GB,
          ),
        );
      }
      const model = new FileBrowserModel({ manager, translator, auto: false });
      model.uploadChanged.connect((_, { newValue }) => newValue && onProgress(newValue.progress));
      try {
        await model.cd(`/${folder}`);
        return (await model.upload(file)).path;
      } finally {
        model.dispose();
      }
    },
  };
}
