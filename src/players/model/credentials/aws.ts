import { AwsV4Signer } from "aws4fetch";
import { requireVariable } from "../../calling/secrets.ts";
import { awsRegion } from "../providers/addresses.ts";
import { type FindCredentials, findKey } from "./credentials.ts";

/** A Bedrock API key, or an access key that signs each request. */
export const findAwsCredentials: FindCredentials = (request) => {
  const { player, network, secrets } = request;
  const key = findKey(request);
  if (key.variables[0] !== "AWS_ACCESS_KEY_ID") return key;

  const secret = (name: string) => secrets.add(requireVariable(player, [name], network.env).value);
  const isTemporary = Boolean(network.env.AWS_SESSION_TOKEN?.trim());
  const account = {
    accessKeyId: secret("AWS_ACCESS_KEY_ID"),
    secretAccessKey: secret("AWS_SECRET_ACCESS_KEY"),
    sessionToken: isTemporary ? secret("AWS_SESSION_TOKEN") : undefined,
    region: awsRegion(network.env, player),
    service: "bedrock",
    cache: new Map<string, ArrayBuffer>(),
  };
  return {
    variables: ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", ...(isTemporary ? ["AWS_SESSION_TOKEN"] : [])],
    async sign({ url, body }) {
      const signed = await new AwsV4Signer({ ...account, method: "POST", url, body }).sign();
      return Object.fromEntries(signed.headers);
    },
  };
};
