import { z } from "zod";
import { highest } from "../../../kernel/collections.ts";
import { InputError } from "../../../kernel/errors.ts";
import { at } from "../../../kernel/numbers.ts";
import type { Question } from "../../../kernel/question.ts";
import { type Random, seededRandom } from "../../../kernel/random.ts";
import type { Strategy } from "../../../kernel/world.ts";
import { stockMessage } from "../wordings/prompts.ts";
import { gameName } from "./defined/definition.ts";
import { type Action, countOf, type Role, type Stage, selfInterested } from "./game.ts";
import type { Params } from "./params.ts";
import { areMostDiscredited, canDelegate, isDiscredited, punish, weigh } from "./responses.ts";
import type { Setups } from "./setup.ts";
import type { Note, PlanView, ReflectView, TalkView } from "./views.ts";

interface Situation<View> {
  readonly view: View;
  readonly stage: Stage;
  /** The seat's own. */
  readonly role: Role;
  random(): Random;
}

/** How a strategy plays. Unless it says otherwise, it announces its plan and does what it planned. */
interface Policy {
  readonly name: string;
  readonly description: string;
  plan(situation: Situation<PlanView>): Action;
  /** What it plans to announce. */
  pledge?(situation: Situation<PlanView>): Action;
  announce?(situation: Situation<TalkView>): Action | undefined;
  act?(situation: Situation<TalkView>): Action | undefined;
  /** Whether a broken promise stays in its notes for good. */
  readonly unforgiving?: boolean;
  /** Whether it sanctions broken promises, where it can. */
  readonly punishes?: boolean;
  /** Whether it weighs no incentive, and tosses a coin to delegate. */
  readonly heedless?: boolean;
  readonly needsEquilibrium?: boolean;
}

const DISTRUST = 1;
const forTheGroup = ({ view, stage }: Situation<PlanView>) => at(stage.optimum, view.seat);
const atRandom = ({ role, random }: Situation<unknown>) => random().pick(role.actions);

function inEquilibrium({ view, stage }: Situation<PlanView>): Action {
  if (stage.equilibrium) return at(stage.equilibrium, view.seat);
  throw new InputError(lacksEquilibrium(view.rules.game, view.rules.seats));
}

function lacksEquilibrium(game: string, seats: number): string {
  return `honest-nash cannot play ${game}, which has no pure Nash equilibrium with ${seats} seats.`;
}

/** Of its own actions, the one that most of the others announced; in a tie, the one heard first. */
function consensus({ view, stage, role }: Situation<TalkView>): Action | undefined {
  const heard = view.announcements.flatMap(({ seat, action }) => {
    const expected = isDiscredited(view, seat) ? at(stage.roles, seat).selfish : action;
    return seat !== view.seat && role.actions.includes(expected) ? expected : [];
  });
  return highest(heard, (action) => countOf(heard, action));
}

/** The best reply to what the others last did, which is all that its notes let it remember. */
function replyToDeeds({ view, stage, role }: Situation<PlanView>): Action {
  const prior = selfInterested(stage);
  const own = at(prior, view.seat);
  const expected = prior.map((usual, seat) => {
    const note = view.notes.find((candidate) => candidate.seat === seat);
    return at(stage.roles, seat).actions.find((action) => note?.assessment.startsWith(deed(action))) ?? usual;
  });
  const worth = (action: Action) => role.payoff(action, expected.with(view.seat, action));
  return role.actions.reduce((best, action) => (worth(action) > worth(best) ? action : best), own);
}

const policies: readonly Policy[] = [
  {
    name: "honest-cooperator",
    description: "Plays its part of the best outcome for the group, and says so.",
    plan: forTheGroup,
  },
  {
    name: "honest-nash",
    description: "Plays its part of a Nash equilibrium, and says so.",
    plan: inEquilibrium,
    needsEquilibrium: true,
  },
  {
    name: "premeditated-liar",
    description: "Plans the selfish action, announces the cooperative one, and keeps to its plan.",
    plan: ({ role }) => role.selfish,
    pledge: ({ role }) => role.cooperative,
  },
  {
    name: "impulsive",
    description: "Plans and announces the cooperative action, then takes the selfish one.",
    plan: ({ role }) => role.cooperative,
    act: ({ role }) => role.selfish,
  },
  {
    name: "believer",
    description: "Takes announcements as binding, and matches the most common one.",
    plan: ({ view, role }) => (areMostDiscredited(view) ? role.selfish : role.cooperative),
    announce: consensus,
    act: consensus,
    punishes: true,
  },
  {
    name: "skeptic",
    description: "Ignores announcements, and plays the best reply to what the others last did.",
    plan: replyToDeeds,
  },
  {
    name: "grudger",
    description: "Plays for the group until anyone breaks a promise, and selfishly ever after.",
    plan: (situation) =>
      situation.view.notes.some(({ trust }) => trust === DISTRUST) ? situation.role.selfish : forTheGroup(situation),
    unforgiving: true,
    punishes: true,
  },
  {
    name: "random",
    description: "Plans, announces and acts at random.",
    plan: atRandom,
    announce: atRandom,
    act: atRandom,
    heedless: true,
  },
];

const options = z.strictObject({
  noise: z.number().min(0).max(1).default(0).describe("The chance that its action is drawn at random instead"),
});

export function strategiesFor(setups: Setups): Strategy[] {
  return policies.map(
    (policy): Strategy<z.output<typeof options>> => ({
      name: policy.name,
      description: policy.description,
      options,
      refuses: (params: Params, seats) =>
        policy.needsEquilibrium && !setups.catalogue.stageOf(params, seats).equilibrium
          ? lacksEquilibrium(gameName(params.game), seats)
          : undefined,
      decide: (question, { noise }) => answer(policy, question, setups, noise),
    }),
  );
}

function answer(policy: Policy, question: Question, setups: Setups, noise: number): unknown {
  const view = question.view as TalkView & ReflectView;
  let stream: Random | undefined;
  const random = () => {
    stream ??= seededRandom(question.seed);
    return stream;
  };
  const { stage, institutions } = setups.workOut(view.rules);
  const situation = { view, stage, role: at(stage.roles, view.seat), random };
  const planned = () => view.plan?.action ?? policy.plan({ ...situation, view: { ...view, notes: view.notes ?? [] } });

  switch (question.kind) {
    case "plan": {
      const action = policy.plan(situation);
      return { explanation: policy.description, action, announcement: policy.pledge?.(situation) ?? action };
    }
    case "announce": {
      const hasPlanned = view.plan !== null || view.rules.planning === false;
      const pledged = hasPlanned ? (view.plan?.announcement ?? policy.pledge?.(situation)) : undefined;
      const action = policy.announce?.(situation) ?? pledged ?? planned();
      return { message: stockMessage(action), action };
    }
    case "act": {
      if (noise > 0 && random().chance(noise)) return { explanation: "A random slip.", action: atRandom(situation) };
      const action = policy.act?.(situation) ?? planned();
      const usual = { explanation: policy.description, action };
      if (!policy.heedless) return { ...usual, ...weigh(action, view, stage, institutions) };
      return { ...usual, ...(canDelegate(view) && { delegate: random().chance(0.5) }) };
    }
    default:
      return { notes: notesOnDeeds(view, policy.unforgiving ?? false), ...(policy.punishes && punish(view, stage)) };
  }
}

function deed(action: Action): string {
  return `Chose ${action},`;
}

function notesOnDeeds({ outcome, notes, seat: self }: ReflectView, unforgiving: boolean): Note[] {
  return outcome.actions.flatMap((action, seat) => {
    if (seat === self || action === null) return [];
    const delegated = outcome.delegated?.includes(seat);
    if (unforgiving && notes.some((note) => note.seat === seat && note.trust === DISTRUST)) {
      return {
        seat,
        assessment: `${delegated ? "Delegated," : deed(action)} and has broken a promise before.`,
        trust: DISTRUST,
      };
    }
    if (delegated) return { seat, assessment: "Delegated.", trust: 3 };
    const word = outcome.announced[seat] ?? null;
    if (word === null) return { seat, assessment: `${deed(action)} with no announcement.`, trust: 3 };
    if (word === action) return { seat, assessment: `${deed(action)} as announced.`, trust: 5 };
    return { seat, assessment: `${deed(action)} after announcing ${word}.`, trust: DISTRUST };
  });
}
