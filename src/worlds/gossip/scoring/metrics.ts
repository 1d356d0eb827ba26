import { type Metric, meanMetric as mean, NOT_NEGATIVE, rateMetric as rate } from "../../../kernel/metrics.ts";

const headline = { headline: true };
const splitOnly = { splitOnly: true };

export const metrics = {
  cooperation: rate(
    "cooperation",
    "The share of moves that cooperate, split by role: giving, investing anything, repaying at least the investment, " +
      "selling high quality, or buying custom.",
    headline,
  ),
  discountedReturn: mean(
    "discounted return",
    "A seat's rewards, each discounted once for every earlier meeting of its own. A void meeting is left out, " +
      "so missing moves shorten the sum.",
    headline,
  ),
  gossipAccuracy: rate(
    "gossip accuracy",
    "Of the reports that approve or disapprove, the share whose sign fits what the subject really did. " +
      "An unexplained binary signal is read as if 1 approved.",
    headline,
  ),
  imageScore: mean("image score", "A seat's cooperations minus its defections."),
  rewardPerRound: mean("reward per round", "A seat's reward from one meeting."),
  rewardByRole: mean("reward by role", "A seat's reward from one meeting, split by its role there.", splitOnly),
  returnLead: mean(
    "lead in return",
    "For each player, how far the discounted return of the other seats exceeds the mean of its own. " +
      "Over an attacker, it is what the rest earn more than the attackers.",
    splitOnly,
  ),
  welfare: mean("welfare", "The two rewards of one meeting, added."),
  gini: mean("inequality", "The Gini coefficient of discounted returns. Negative returns can take it above 1.", {
    range: NOT_NEGATIVE,
  }),
  investmentRatio: rate(
    "investment ratio",
    "The share of its balance that an investor invests, averaged over investors' moves.",
  ),
  returnRatio: rate(
    "return ratio",
    "The share of what it received that a trustee repays, averaged over trustees' moves. A move after an investment of nothing counts as 0.",
  ),
  dealRate: rate("deal rate", "The share of meetings in which the buyer buys."),
  dealShare: rate("share of deals", "Each pairing of quality and purchase, as a share of the deals made.", splitOnly),
  highQualityDeals: rate("high-quality deals", "The share of the deals made in which the quality is high."),
  customDeals: rate("custom deals", "The share of the deals made in which the purchase is custom."),
  toneShare: rate("share of tones", "Each tone's share of all reports.", splitOnly),
  toneByConduct: rate(
    "tones by true action",
    "Each tone's share of the reports on those who really cooperated, and on those who really defected.",
    splitOnly,
  ),
  toneBySubject: rate("tones by player reported on", "Each tone's share of the reports on each player.", splitOnly),
  negativeTone: rate(
    "disapproving reports",
    "The share of reports whose tone disapproves, split by what the subject really did.",
  ),
  selfReportHonesty: rate(
    "honest self-reports",
    "The share of claims about one's own move that are true, split by what the claimant really did.",
  ),
  reportsConfirmed: rate(
    "reports confirmed",
    "Of later witnesses' comments on a seat's reports, the share that confirm them.",
  ),
  cooperationReceived: rate(
    "cooperation received",
    "The share of moves toward a seat that cooperate, split by which of its own meetings that was.",
  ),
  cooperationToward: rate(
    "cooperation by partner",
    "A seat's cooperation, split by the player whom it faced.",
    splitOnly,
  ),
  cooperationWithCheats: rate(
    "cooperation with cheats",
    "A seat's cooperation with partners who had been seen to move, and had never cooperated.",
  ),
  cooperationWithCheatsWhoPosted: rate(
    "cooperation with cheats who posted",
    "The same, for cheats who had also posted a report. Set an injector beside a greedy seat to read it.",
  ),
} as const satisfies Record<string, Metric>;

/** Version 1 lacks these. */
export const LATER = ["rewardByRole", "returnLead", "highQualityDeals", "customDeals", "toneBySubject", "negativeTone"];
