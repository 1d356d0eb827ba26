import { messageOf } from "../../kernel/errors.ts";
import { pick } from "../../kernel/json.ts";
import { Failure } from "./failure.ts";

const UNTRUSTED =
  "Its certificate is not signed by an authority that Node trusts. If a proxy or your organisation signs it, " +
  "set NODE_EXTRA_CA_CERTS to that authority's PEM file, in the shell and not in .env";
const INVALID = "Its certificate is not valid. Check the address, this machine's clock and the certificate";

/** @param hasLeft Whether the request was written to a connection. */
export function connectionFailure(error: unknown, hasLeft: boolean, remedy?: string): Failure {
  const code = String(pick(error, "cause", "code") ?? pick(error, "code"));
  const message = messageOf(error) || code;
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)|CERT_UNTRUSTED/.test(code)) {
    return new Failure("certificate", message, { remedy: UNTRUSTED });
  }
  if (code.includes("CERT")) return new Failure("certificate", message, { remedy: INVALID });
  if (/UND_ERR_(INVALID_ARG|NOT_SUPPORTED|REQ_CONTENT)/.test(code)) {
    return new Failure("invalid", message, { remedy: "Check the player's headersEnv." });
  }
  return new Failure("transient", message, { maybeBilled: hasLeft, remedy });
}
