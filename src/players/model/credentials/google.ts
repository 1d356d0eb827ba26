import { readFile } from "node:fs/promises";
import { importPKCS8, SignJWT } from "jose";
import { z } from "zod";
import { messageOf, Paused } from "../../../kernel/errors.ts";
import { parseJson, pick } from "../../../kernel/json.ts";
import { Failure } from "../../calling/failure.ts";
import { findVariable, Secrets } from "../../calling/secrets.ts";
import { type CredentialRequest, type Credentials, type FindCredentials, findKey } from "./credentials.ts";

const FILE_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";
const SCOPE = "https://www.googleapis.com/auth/cloud-platform";
const RENEW_EARLY_MS = 60_000;

const anyAccount = z.object({
  token_uri: z.url({ protocol: /^https?$/ }).default("https://oauth2.googleapis.com/token"),
  project_id: z.string().optional(),
  quota_project_id: z.string().optional(),
});
const accountFile = z.discriminatedUnion("type", [
  anyAccount.extend({ type: z.literal("service_account"), client_email: z.string(), private_key: z.string() }),
  anyAccount.extend({
    type: z.literal("authorized_user"),
    client_id: z.string(),
    client_secret: z.string(),
    refresh_token: z.string(),
  }),
]);

/** An API key, an access token, or the file of a service account or of a gcloud login. */
export const findGoogleCredentials: FindCredentials = (request) => {
  const variable = findVariable(request.keyEnv, request.network.env);
  if (variable?.name === FILE_VARIABLE) return fromFile(request, variable.value);
  const key = findKey(request);
  if (variable?.name !== "GOOGLE_VERTEX_ACCESS_TOKEN") return key;
  return { variables: key.variables, sign: async () => ({ authorization: `Bearer ${key.apiKey}` }) };
};

async function fromFile({ player, network, secrets }: CredentialRequest, path: string): Promise<Credentials> {
  const { account, grant } = await readAccount(path).catch((error) => {
    const remedy =
      "Name the key file of a service account, or the file that gcloud auth application-default login writes";
    throw new Paused("key", `Player "${player}" cannot use ${FILE_VARIABLE}: ${messageOf(error)}. ${remedy}.`);
  });
  // The player's own secrets come to include the token, which would then be hidden in a reply that gives it again.
  const ownSecrets = new Secrets(
    account.type === "authorized_user" ? [account.refresh_token, account.client_secret] : [],
  );
  const send = await network.http.sender({ secrets: ownSecrets, headers: {} });

  async function newToken(): Promise<string> {
    const body = String(new URLSearchParams(await grant()));
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const reply = await send({ url: account.token_uri, headers, body, signal: AbortSignal.timeout(30_000) });
    const [value, seconds] = ["access_token", "expires_in"].map((field) => pick(parseJson(reply.text), field));
    if (typeof value !== "string") throw new Failure("transient", "no access token came");
    renewAt = network.clock.now() + Number(seconds ?? 3600) * 1000 - RENEW_EARLY_MS;
    return secrets.add(value);
  }

  let renewAt = 0;
  let token: Promise<string> | undefined;
  return {
    variables: [FILE_VARIABLE],
    project: account.project_id ?? account.quota_project_id,
    async sign() {
      if (!token || network.clock.now() >= renewAt) {
        renewAt = Number.POSITIVE_INFINITY;
        token = newToken().catch((error) => {
          token = undefined;
          throw signInFailure(error);
        });
      }
      const billedTo = account.quota_project_id;
      return { authorization: `Bearer ${await token}`, ...(billedTo && { "x-goog-user-project": billedTo }) };
    },
  };
}

/** The account, and how to make the form that is exchanged for an access token. */
async function readAccount(path: string) {
  const { data: account } = accountFile.safeParse(parseJson(new TextDecoder().decode(await readFile(path))));
  if (!account) throw new Error(`${path} is no key file of the type service_account or authorized_user`);
  if (account.type === "authorized_user") {
    const { client_id, client_secret, refresh_token } = account;
    return { account, grant: async () => ({ grant_type: "refresh_token", client_id, client_secret, refresh_token }) };
  }
  const key = await importPKCS8(account.private_key, "RS256");
  const claims = { iss: account.client_email, aud: account.token_uri, scope: SCOPE };
  const assertion = () =>
    new SignJWT(claims).setProtectedHeader({ alg: "RS256" }).setIssuedAt().setExpirationTime("1h");
  const grant_type = "urn:ietf:params:oauth:grant-type:jwt-bearer";
  return { account, grant: async () => ({ grant_type, assertion: await assertion().sign(key) }) };
}

/** No prompt was sent, so nothing was billed and no prompt is at fault. The form holds secrets, and is not passed on. */
function signInFailure(error: unknown): unknown {
  if (!(error instanceof Failure)) return error;
  const { kind, message, details } = error;
  const isPassing = ["rate-limit", "timeout", "transient", "certificate"].includes(kind);
  return new Failure(isPassing ? kind : "key", `signing in: ${message}`, { remedy: details.remedy });
}
