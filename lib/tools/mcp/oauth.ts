// The steps of OAuth, through the official client. Nothing here is stored.
import {
  checkResourceAllowed,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  extractWWWAuthenticateParams,
  OAuthError,
  refreshAuthorization,
  registerClient,
  selectClientAuthMethod,
  startAuthorization,
  validateAuthorizationResponseIssuer,
  type AuthorizationServerMetadata,
  type OAuthClientInformationMixed,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import { refuseIssues } from '../../contract/errors';
import type { SignInAnswer, SignInRequest } from '../../contract/mcp-setup';
import { isLoopbackUrl } from '../../text/addresses';
import { isJsonObject, tryParseJson, type Json } from '../../text/json';
import { messageOf, quote } from '../../text/wording';
import { challengeOf, oauthFetch, requireSafeAddress } from './oauth-fetch';

/** Who gives tokens, to whom and for what. It is kept, so a server cannot later send a refresh token elsewhere. */
interface Parties {
  metadata: AuthorizationServerMetadata;
  clientInformation: OAuthClientInformationMixed;
  resource: string;
  revocationUrl?: string;
}

/** A sign-in for which the browser is away. */
export interface Attempt {
  parties: Parties;
  codeVerifier: string;
  redirectUri: string;
}

export interface Grant {
  parties: Parties;
  accessToken: string;
  refreshToken?: string;
  /** Absent when the token has no stated end. */
  renewAt?: number;
}

const RENEWAL_MARGIN_SECONDS = 60;
const OFFLINE = 'offline_access';
const ENDING_ERRORS = ['invalid_grant', 'invalid_client', 'unauthorized_client'];

function grantOf(parties: Parties, { access_token, refresh_token, expires_in }: OAuthTokens): Grant {
  const seconds = expires_in && expires_in - Math.min(RENEWAL_MARGIN_SECONDS, expires_in / 2);
  const renewAt = seconds ? Date.now() + seconds * 1000 : undefined;
  return { parties, accessToken: access_token, refreshToken: refresh_token, renewAt };
}

async function readMetadata(serverUrl: string, resourceMetadataUrl?: URL) {
  // The client drops `revocation_endpoint` from OpenID metadata, which is the last document that it reads.
  let lastDocument: Json | undefined;
  const found = await discoverOAuthServerInfo(serverUrl, {
    resourceMetadataUrl,
    async fetchFn(address, init) {
      const response = await oauthFetch(serverUrl)(address, init);
      lastDocument = tryParseJson(await response.clone().text());
      return response;
    },
  });
  const endpoint = isJsonObject(lastDocument) ? lastDocument.revocation_endpoint : undefined;
  return {
    metadata: found.authorizationServerMetadata,
    resourceMetadata: found.resourceMetadata,
    revocationUrl: typeof endpoint === 'string' ? endpoint : undefined,
  };
}

async function discover(serverUrl: string) {
  const challenge = extractWWWAuthenticateParams(await challengeOf(serverUrl));
  const { metadata, resourceMetadata, revocationUrl } = await readMetadata(serverUrl, challenge.resourceMetadataUrl);
  if (!metadata) throw new Error('it does not say where to sign in, so it may need a key instead');
  requireSafeAddress(metadata.authorization_endpoint, serverUrl);

  // Without the query, which may hold a key.
  const { origin, pathname } = new URL(serverUrl);
  const resource = resourceMetadata?.resource ?? origin + pathname;
  if (!checkResourceAllowed({ requestedResource: serverUrl, configuredResource: resource }))
    throw new Error(`it asks for a token for another address, ${quote(resource)}`);

  const scopes = new Set(challenge.scope?.split(' ') ?? resourceMetadata?.scopes_supported);
  // Asked for alone, it would take the place of the server's default scopes.
  if (scopes.size && metadata.scopes_supported?.includes(OFFLINE)) scopes.add(OFFLINE);
  return { metadata, resource, revocationUrl, scope: [...scopes].join(' ') || undefined };
}

function needsClientId(why: string) {
  return refuseIssues([
    { path: 'client_id', message: `${why} Register Proofrun with the service, and give its client ID.` },
  ]);
}

async function register(
  serverUrl: string,
  { metadata, scope }: Awaited<ReturnType<typeof discover>>,
  redirectUri: string,
) {
  if (!metadata.registration_endpoint) throw needsClientId('This server does not let programs register themselves.');
  const methods = metadata.token_endpoint_auth_methods_supported ?? ['none'];
  const clientMetadata = {
    client_name: 'Proofrun',
    redirect_uris: [redirectUri],
    application_type: isLoopbackUrl(redirectUri) ? 'native' : 'web',
    grant_types: ['authorization_code', 'refresh_token'].filter(
      (type) => metadata.grant_types_supported?.includes(type) ?? true,
    ),
    response_types: ['code'],
    token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find((method) =>
      methods.includes(method),
    ),
  };
  const fetchFn = oauthFetch(serverUrl);
  return registerClient(metadata.issuer, { metadata, clientMetadata, scope, fetchFn }).catch((error: unknown) => {
    throw needsClientId(`Proofrun could not register itself: ${quote(messageOf(error), 300)}.`);
  });
}

export async function begin(serverUrl: string, given: SignInRequest, redirectUri: string, state: string) {
  const found = await discover(serverUrl);
  const { client_id, client_secret } = given;
  const clientInformation = client_id ? { client_id, client_secret } : await register(serverUrl, found, redirectUri);
  const { scope, ...service } = found;
  const parties: Parties = { ...service, clientInformation };
  const { authorizationUrl, codeVerifier } = await startAuthorization(found.metadata.issuer, {
    ...parties,
    scope,
    redirectUrl: redirectUri,
    state,
  });
  const attempt: Attempt = { parties, codeVerifier, redirectUri };
  return { url: authorizationUrl.href, attempt };
}

export async function finish(serverUrl: string, { parties, ...proof }: Attempt, answer: SignInAnswer): Promise<Grant> {
  const { code, iss, error, error_description } = answer;
  const { issuer } = parties.metadata;
  // An error in another issuer's name is not to be shown.
  validateAuthorizationResponseIssuer({ iss, expectedIssuer: issuer, issParameterSupported: false });
  if (error === 'access_denied') throw new Error('access was not allowed');
  if (error || !code)
    throw new Error(`the service answered ${quote(error_description ?? error ?? 'with no code', 300)}`);
  const fetchFn = oauthFetch(serverUrl);
  return grantOf(
    parties,
    await exchangeAuthorization(issuer, { ...parties, ...proof, authorizationCode: code, iss, fetchFn }),
  );
}

/** Null when the sign-in is over. It rejects when another try may work. */
export async function renew(serverUrl: string, { parties, refreshToken }: Grant): Promise<Grant | null> {
  if (!refreshToken) return null;
  try {
    const fetchFn = oauthFetch(serverUrl);
    return grantOf(parties, await refreshAuthorization(parties.metadata.issuer, { ...parties, refreshToken, fetchFn }));
  } catch (error) {
    if (error instanceof OAuthError && ENDING_ERRORS.includes(error.code)) return null;
    throw error;
  }
}

/** RFC 7009, for which the client has no function. */
export async function revoke(serverUrl: string, { parties, accessToken, refreshToken }: Grant): Promise<void> {
  const { metadata, clientInformation, revocationUrl } = parties;
  if (!revocationUrl) return;
  const { client_id, client_secret = '' } = clientInformation;
  const method = selectClientAuthMethod(clientInformation, metadata.token_endpoint_auth_methods_supported ?? []);
  const body = new URLSearchParams({ token: refreshToken ?? accessToken });
  const headers: Record<string, string> = {};
  if (method === 'client_secret_basic') headers.authorization = `Basic ${btoa(`${client_id}:${client_secret}`)}`;
  else body.set('client_id', client_id);
  if (method === 'client_secret_post') body.set('client_secret', client_secret);
  await oauthFetch(serverUrl)(revocationUrl, { method: 'POST', headers, body });
}
