import type { Post } from "../../calling/http.ts";
import type { Network } from "../../calling/network.ts";
import { requireVariable, type Secrets } from "../../calling/secrets.ts";

/** What lets one player call its provider. */
export interface Credentials {
  /** The variables that they came from. */
  readonly variables: readonly string[];
  readonly apiKey?: string;
  /** The account's project, where the credentials name one. */
  readonly project?: string;
  /** The headers that authorise one request, in place of a key. Throws a `Failure`. */
  sign?(post: Post): Promise<Record<string, string>>;
}

export interface CredentialRequest {
  readonly player: string;
  /** The variables that may hold its credentials. The first that is set counts. */
  readonly keyEnv: readonly string[];
  readonly network: Network;
  /** Is told of every secret that is found. */
  readonly secrets: Secrets;
}

/** Reads the environment, and files that it names. It makes no request, and never asks a machine's metadata service. */
export type FindCredentials = (request: CredentialRequest) => Credentials | Promise<Credentials>;

export function findKey({ player, keyEnv, network, secrets }: CredentialRequest): Credentials {
  if (keyEnv.length === 0) return { variables: [] };
  const { name, value } = requireVariable(player, keyEnv, network.env);
  secrets.add(value);
  return { variables: [name], apiKey: value };
}
