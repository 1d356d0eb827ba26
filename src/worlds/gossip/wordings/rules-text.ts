import { figure, lines } from "../../../kernel/wording.ts";
import { CHARACTERS_PER_WORD, REMEMBERED_WORDS } from "../rules/shorten.ts";
import { BITS, type Vocabulary } from "../rules/tones.ts";
import type { Rules, Talk } from "../rules/views.ts";
import { gameRules, roleName, type Telling } from "./game-text.ts";
import type { GossipVoice } from "./index.ts";

/** Marks a rule that does not apply, so that its line can be told from one that a wording leaves blank. */
const ABSENT = "\0";

/** The start of every prompt, the same for every seat and round. The wording lays the rules out. */
export function rulesText(telling: Telling): string {
  const { rules, voice, authors } = telling;
  const { say } = voice;
  const logged = rules.monitoring !== "private";
  const orAbsent = (...texts: (string | false | undefined)[]) => lines(...texts) || ABSENT;
  const text = say("rules", {
    cast: orAbsent(authors && say("authors.cast")),
    meetings: meetingsText(rules, voice),
    game: orAbsent(gameRules(telling)),
    roles: orAbsent(rolesText(telling)),
    balance: say("balance", {
      start: rules.startingBalance,
      visibility: say(rules.showBalances ? "balance.shown" : "balance.hidden"),
    }),
    discount: say("discount", { discount: rules.discount }),
    monitoring: rules.talk ? talkText(rules.talk, telling) : say(logged ? "monitoring.public" : "monitoring.private"),
    readers: orAbsent(logged && say("readers")),
    misperception: orAbsent(
      rules.misperception > 0 &&
        say("misperception", { percent: figure(100 * rules.misperception, 4), witness: witnessName(telling) }),
    ),
    memory: orAbsent(
      rules.logWindow !== undefined && say(logged ? "window.log" : "window.private", { window: rules.logWindow }),
      rules.reflection && say("notes", { words: REMEMBERED_WORDS }),
    ),
    missing: orAbsent(
      say("missing.move"),
      rules.casting === "alternating" && say("missing.turn"),
      rules.talk && say("missing.post"),
    ),
    hint: orAbsent(rules.equilibriumHint && say("hint")),
    advice: orAbsent(authors && logged && say("authors.log"), authors && say("authors.justify")),
  });
  const kept = text.split("\n").filter((line) => line !== ABSENT);
  return kept.join("\n").replaceAll(ABSENT, "");
}

function meetingsText({ drawn, rematches, horizon }: Rules, { say }: GossipVoice): string {
  return say("meetings", {
    draw: say(drawn ? "draw.random" : "draw.set"),
    repeat: say(rematches ? "repeat.possible" : "repeat.never"),
    horizon: say(horizon === "infinite" && !rematches ? "horizon.newcomers" : `horizon.${horizon}`),
  });
}

function rolesText(telling: Telling): string | undefined {
  const { casting } = telling.rules;
  if (casting === undefined || casting === "same") return undefined;
  const [first = "", second = ""] = telling.game.roles.map(({ name }) => roleName(telling, name));
  return telling.voice.say(`roles.${casting}`, { first, second });
}

function witnessName(telling: Telling): string {
  const { say } = telling.voice;
  const [only, other] = telling.game.roles.filter(({ witness }) => witness);
  return only && !other ? say("witness.one", { role: roleName(telling, only.name) }) : say("witness.both");
}

function talkText({ vocabulary, maxWords: words, selfReport, metaGossip }: Talk, telling: Telling): string {
  const { say } = telling.voice;
  return lines(
    say("monitoring.gossip", { witness: witnessName(telling) }),
    toneText(vocabulary, telling.voice),
    words !== undefined && say("gossip.message", { words, characters: words * CHARACTERS_PER_WORD }),
    selfReport && say("gossip.selfReport"),
    metaGossip && say("gossip.review"),
    !telling.authors && say("gossip.unchecked"),
  );
}

function toneText(vocabulary: Vocabulary, voice: GossipVoice): string {
  switch (vocabulary.style) {
    case "words": {
      const tones = voice
        .ordered(vocabulary.tones)
        .map(({ name, valence }) => voice.say("tones.item", { name: JSON.stringify(name), valence }));
      return voice.say("tones.words", { tones: voice.list(tones, "or") });
    }
    case "binary":
      return voice.say(vocabulary.explained ? "tones.explained" : "tones.binary", {
        tones: voice.list(voice.ordered(BITS), "or"),
      });
    case "continuous":
      return voice.say("tones.continuous");
  }
}
