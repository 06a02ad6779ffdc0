/** Where Redis is. Any part of a malformed address may be its password, so no message repeats one. */
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { type ConnectionOptions, createSecureContext } from 'node:tls';
import type { RedisOptions } from 'ioredis';
import { orNothing, refuse } from '../base/problems.ts';

export const PASSWORD_VARIABLE = 'STEELYARD_QUEUE_PASSWORD';
export const CERTIFICATE_VARIABLE = 'STEELYARD_QUEUE_CERT';
export const KEY_VARIABLE = 'STEELYARD_QUEUE_KEY';
const USUAL_PORT = 6379;

export interface Address {
  /** Without its user and password. */
  shown: string;
  options: Pick<RedisOptions, 'host' | 'port' | 'username' | 'password'> & { db: number; tls?: ConnectionOptions };
}

function malformed(fault: string): never {
  refuse(
    `The queue's address ${fault}. Write it as \`redis://HOST\`, or in full \`redis://USER:PASSWORD@HOST:PORT/DATABASE\`. ` +
      `A password with punctuation in it is best given in the environment variable ${PASSWORD_VARIABLE}.`,
  );
}

const decoded = (text: string): string =>
  orNothing(() => decodeURIComponent(text)) ?? malformed('has a `%` that should be written `%25`');

function fileNamedIn(variable: string): Buffer | undefined {
  const path = process.env[variable];
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    // Somebody may have put the key itself in the variable, so its value is not repeated.
    refuse(`${variable} must be the path of a file that can be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** For a server that asks who is calling. The key may be in the certificate's file. */
function clientCertificate(): { cert: Buffer; key: Buffer } | undefined {
  const [cert, key = cert] = [CERTIFICATE_VARIABLE, KEY_VARIABLE].map(fileNamedIn);
  if (!key) return undefined;
  if (!cert) refuse(`${KEY_VARIABLE} is set, so name the file of its certificate in ${CERTIFICATE_VARIABLE}.`);
  if (orNothing(() => createSecureContext({ cert, key }))) return { cert, key };
  refuse(
    `${CERTIFICATE_VARIABLE} and ${KEY_VARIABLE} must name a certificate and its own key, as PEM files with no passphrase.`,
  );
}

/** `spare` is the password to use if the address has none. */
export function readAddress(text: string, spare = process.env[PASSWORD_VARIABLE]): Address {
  if (!/^rediss?:\/\//i.test(text)) malformed('must start with `redis://`, or `rediss://` for TLS');
  if (!URL.canParse(text)) malformed("can't be read");
  const url = new URL(text);
  if (/[?#]/.test(text)) malformed("can't have a `?` or `#`");
  if (!/^(\/\d{0,9})?$/.test(url.pathname)) malformed("can have only a database's number after the `/`");
  if (!/^([\w.-]+|\[.*\])$/.test(url.hostname)) malformed('names no host');
  if (url.port === '0') malformed("can't have port 0");
  const [username, password] = [decoded(url.username) || undefined, decoded(url.password) || spare || undefined];
  if (username && !password) malformed('has a user and no password. A password on its own goes after a colon');
  const [host, port] = [url.hostname.replace(/^\[|\]$/g, ''), Number(url.port || USUAL_PORT)];
  const db = Number(url.pathname.slice(1));
  const tls =
    url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host, ...clientCertificate() } : undefined;
  return {
    shown: `${url.protocol}//${url.hostname}:${port}${db ? `/${db}` : ''}`,
    options: { host, port, db, username, password, tls },
  };
}
