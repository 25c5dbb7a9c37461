// Every file that the built-in judge is made of, pinned by its digest.
import { BUILTIN_JUDGE } from '../../contract/judges';

export interface PinnedFile {
  name: string;
  bytes: number;
  sha256: string;
}

export interface ModelManifest {
  repository: string;
  revision: string;
  licence: string;
  /** What loading it takes. */
  memory_bytes: number;
  files: PinnedFile[];
}

export const MODEL: ModelManifest = {
  repository: BUILTIN_JUDGE.repository,
  revision: BUILTIN_JUDGE.revision,
  licence: BUILTIN_JUDGE.licence,
  memory_bytes: 1.5e9,
  files: [
    { name: 'config.json', bytes: 1090, sha256: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57' },
    {
      name: 'tokenizer_config.json',
      bytes: 1284,
      sha256: '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a',
    },
    {
      name: 'tokenizer.json',
      bytes: 8_656_646,
      sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
    },
    {
      name: 'model.safetensors',
      bytes: 368_877_646,
      sha256: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
    },
  ],
};
