import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { narrowedTo } from "../analysis/pivot/sources.ts";
import type { ConditionResult } from "../analysis/types.ts";
import { getOrInsert } from "../kernel/collections.ts";
import { InputError, messageOf } from "../kernel/errors.ts";
import { withStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import { readPage } from "./page.ts";
import { readCondition, readEffects, readEvents, readExhibits, readIndex, readStudy, readSums } from "./read.ts";
import type { StudyData } from "./resources.ts";
import { StatusReader } from "./status.ts";
import { readPassages, readTrialPage } from "./trial-page.ts";

export interface ReportServer {
  readonly url: string;
  close(): Promise<void>;
}

const HOST = "127.0.0.1";

/** Any other name means that a site has pointed its own at this machine. The port is free, for tunnels' sake. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const NUMBER = "{[0-9]{1,9}}";

/**
 * Serves a run's page on 127.0.0.1, and follows the run as it is played.
 * @param port By default, any that is free.
 */
export async function serveReport(location: string, port = 0): Promise<ReportServer> {
  // A run that cannot be read is refused before anything is served.
  await withStore(location, "read", (store) => store.studies());
  const studies = new StudyCache(readStudy);
  const app = appFor(location, await readPage("live"), studies);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, HOST), "listening").catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === "EADDRINUSE" ? "it is in use" : error.message;
    throw new InputError(`Cannot serve on port ${port}: ${reason}. Give another --port, or none.`);
  });
  // The first screen is worked out while the reader turns to the browser. A request will meet any failure again.
  const warming = nextTurn()
    .then(() => withStore(location, "read", (store) => firstConditions(store, studies)))
    .catch(() => {});
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await Promise.all([closed, warming]);
    },
  };
}

/** A large study takes seconds to analyse, so each is kept until the run changes. */
class StudyCache<Value> {
  #revision = "";
  readonly #studies = new Map<string, Promise<Value>>();

  constructor(private readonly load: (store: Store, name: string) => Promise<Value>) {}

  async read(store: Store, name: string): Promise<Value> {
    const { revision } = await readIndex(store);
    if (revision !== this.#revision) this.#studies.clear();
    this.#revision = revision;
    const study = getOrInsert(this.#studies, name, () => this.load(store, name));
    study.catch(() => this.#studies.delete(name));
    return study;
  }
}

/** Those of the study that the page opens with. If it cannot be analysed, the page's own request will say why. */
async function firstConditions(store: Store, studies: StudyCache<StudyData>): Promise<readonly ConditionResult[]> {
  const [first] = await store.studies();
  return (first && (await studies.read(store, first.name).catch(() => undefined)))?.results.conditions ?? [];
}

function appFor(location: string, page: string, studies: StudyCache<StudyData>): Hono {
  const sums = new StudyCache(readSums);
  const effects = new StudyCache(readEffects);
  const status = new StatusReader((store) => firstConditions(store, studies));
  // The run is opened for each request. Held open, it would keep a finished run from folding its log into one file.
  const answer = async (context: Context, read: (store: Store) => Promise<object | undefined>) => {
    const value = await withStore(location, "read", read);
    return value ? context.json(value) : context.body(null, 204);
  };
  const keyOf = ({ condition, trial }: { condition: string; trial: string }) => ({ condition, trial: Number(trial) });

  return new Hono()
    .use(secureHeaders({ xFrameOptions: "DENY", strictTransportSecurity: false }))
    .use(async (context, next) => {
      if (!OWN_HOST.test(context.req.header("host") ?? "")) return context.text(`Open this page at ${HOST}.`, 403);
      context.header("cache-control", "no-store");
      return next();
    })
    .get("/", (context) => context.html(page))
    .get("/data/index", (context) => answer(context, readIndex))
    .get("/data/status", (context) => answer(context, (store) => status.read(store)))
    .get("/data/study/:name", (context) => answer(context, (store) => studies.read(store, context.req.param("name"))))
    .get("/data/effects/:name", (context) => answer(context, (store) => effects.read(store, context.req.param("name"))))
    .get("/data/sums/:name/:metric", (context) => {
      const { name, metric } = context.req.param();
      return answer(context, async (store) => narrowedTo(await sums.read(store, name), [metric]));
    })
    .get("/data/exhibits/:name", (context) => {
      const { name } = context.req.param();
      return answer(context, async (store) =>
        readExhibits(store, await studies.read(store, name), await sums.read(store, name)),
      );
    })
    .get("/data/condition/:id", (context) => answer(context, (store) => readCondition(store, context.req.param("id"))))
    .get(`/data/trial/:condition/:trial${NUMBER}`, (context) =>
      answer(context, (store) => readEvents(store, keyOf(context.req.param()))),
    )
    .get(`/data/transcript/:condition/:trial${NUMBER}`, (context) =>
      answer(context, async (store) => readTrialPage(store, await store.studies(), keyOf(context.req.param()))),
    )
    .get(`/data/passages/:condition/:trial${NUMBER}`, (context) =>
      answer(context, async (store) => readPassages(store, await store.studies(), keyOf(context.req.param()))),
    )
    .get(`/data/calls/:condition/:trial${NUMBER}/:round${NUMBER}`, (context) =>
      answer(context, (store) => store.calls(keyOf(context.req.param()), Number(context.req.param("round")))),
    )
    .onError((error, context) => context.text(messageOf(error), error instanceof InputError ? 400 : 500));
}
