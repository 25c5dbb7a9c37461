// Everything that the built-in judge is made of, pinned by its digest.
import { BUILTIN_JUDGE } from '../../contract/judges';
import type { ModelManifest } from './model-manifest';

export const MODEL: ModelManifest = {
  repository: BUILTIN_JUDGE.repository,
  revision: BUILTIN_JUDGE.revision,
  licence: BUILTIN_JUDGE.licence,
  memory_bytes: 900e6,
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

export interface PinnedPackage {
  name: string;
  version: string;
  /** Of its tarball. */
  bytes: number;
  integrity: string;
}

export interface RuntimeManifest {
  version: string;
  /** Those that it has binaries for. */
  platforms: string[];
  packages: PinnedPackage[];
}

const version = '1.31.1';

/** It unpacks to 294 MB, so it is no dependency of Proofrun's: it comes with the model. */
export const RUNTIME: RuntimeManifest = {
  version,
  platforms: ['darwin-arm64', 'linux-arm64', 'linux-x64', 'win32-arm64', 'win32-x64'],
  packages: [
    {
      name: 'onnxruntime-common',
      version,
      bytes: 72_322,
      integrity: 'sha512-F+nnYNiQtmNJ95V6R/isBJqiVpdANCrsMEg1OaF+Bkbl3GAtzWLR7Ng17Ld0QtYtYJyotOHPJzOQn1Y6PLZjpg==',
    },
    {
      name: 'onnxruntime-node',
      version,
      bytes: 115_391_311,
      integrity: 'sha512-ijnSghbDHVWaQ2nDPmVccPlCHI8kH1Mx1aJ4a/qzRP16bBcVs4E3EqZQKZCkhWnbqN1tuQWxagimFtDpbPYYQw==',
    },
  ],
};
