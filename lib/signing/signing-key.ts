import { createPrivateKey, createPublicKey, generateKeyPairSync, randomUUID, sign, type KeyObject } from 'node:crypto';
import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { StartError } from '../contract/errors';
import type { PublicKey } from '../contract/receipt';
import { readPublicKey, signedBytes } from '../receipts/dsse';
import type { Store } from '../store/store';
import { messageOf } from '../text/wording';
import { secretsUnder, type Secrets } from './secrets';

export interface SigningKey {
  public: PublicKey;
  /** For handing to a thread. */
  private: KeyObject;
  secrets: Secrets;
  /** In base64. The type is signed too, so a signature made for one purpose serves no other. */
  sign(type: string, payload: Uint8Array): string;
}

const OWNER_ONLY = 0o600;
const WAY_OUT =
  'restore it from a backup, or start once with --replace-key, after which earlier tasks can no longer be signed';

/** Written beside its place and then linked there, so the file is never half written and never overwritten. */
function createKeyFile(file: string): void {
  const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, pem, { mode: OWNER_ONLY, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw new StartError(`The signing key ${file} cannot be written: ${messageOf(error)}.`);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

function readKeyFile(file: string): KeyObject {
  try {
    const key = createPrivateKey(readFileSync(file));
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES')
      throw new StartError(`This user may not read the signing key ${file}.`);
  }
  throw new StartError(
    `The signing key ${file} is damaged, or is no Ed25519 key; ${WAY_OUT.replace('or start', 'or remove it and start')}.`,
  );
}

function keepPrivate(file: string): void {
  try {
    if (statSync(file).mode & 0o077) chmodSync(file, OWNER_ONLY);
  } catch {
    // A mounted secret is read-only, and its mode is its owner's choice.
  }
}

export function signingKeyOf(privateKey: KeyObject): SigningKey {
  const public_key_pem = createPublicKey(privateKey).export({ type: 'spki', format: 'pem' }).toString();
  return {
    public: { keyid: readPublicKey(public_key_pem)!.fingerprint, public_key_pem },
    private: privateKey,
    secrets: secretsUnder(privateKey),
    sign: (type, payload) => sign(null, signedBytes(type, payload), privateKey).toString('base64'),
  };
}

/** Opens the key, making it on the first start. The database remembers which key is its own. */
export async function openSigningKey(file: string, store: Store, replace: boolean): Promise<SigningKey> {
  if (!existsSync(file)) {
    if (!replace && (await store.settings.get('keyid')))
      throw new StartError(`The signing key ${file} is missing; ${WAY_OUT}.`);
    createKeyFile(file);
  }
  const key = signingKeyOf(readKeyFile(file));
  keepPrivate(file);
  const { keyid } = key.public;

  if (replace) await store.settings.set('keyid', keyid);
  else if ((await store.settings.setIfAbsent('keyid', keyid)) !== keyid) {
    throw new StartError(
      `The signing key ${file} is not this database’s; set PROOFRUN_KEY_FILE to the right one, or ${WAY_OUT}.`,
    );
  }
  return key;
}
