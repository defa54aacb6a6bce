import {
  Encryption,
  FileChange,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { Encryptor, SecretChange } from './Encryptor';
import { sealed } from './sealed/sealed';
import { sops } from './sops/sops';

const ENCRYPTORS: Record<Encryption['provider'], Encryptor> = { sops, sealed };

export const encryptorOf = ({ encryption }: FileChange): Encryptor =>
  ENCRYPTORS[encryption?.provider ?? 'sops'];

export function isSecretChange(change: FileChange): change is SecretChange {
  return change.encrypt !== undefined && change.after !== undefined;
}
