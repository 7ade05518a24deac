import type { Credit, PlatformClaim } from "../../analyze/types.ts";
import type { ReportedTopic } from "../../catalogue/types.ts";
import type { Box } from "../box.ts";
import type { Span } from "../document.ts";
import type { Cell } from "./topic.ts";
import { code, say } from "./words.ts";

// What somebody has published about the platform. It always comes with that person's name.

export function linkTo({ name, link }: Credit, text = name): Span {
  return link ? { text, link } : text;
}

export function surnameOf({ name }: Credit): string {
  return name.slice(name.lastIndexOf(" ") + 1);
}

function reporter({ verdict }: Box, key: "published" | "inBrief", topic: ReportedTopic): PlatformClaim | undefined {
  return verdict.platforms.findLast((platform) => platform[key]?.[topic]);
}

export function reported(box: Box, topic: ReportedTopic): Span[] | undefined {
  const { reportedBy: credit, published } = reporter(box, "published", topic) ?? {};
  const text = published?.[topic];
  if (!credit || !text) return undefined;
  const surname = surnameOf(credit);
  // A user's signature file may hold any words, so those that do not open with their author are quoted.
  if (!text.startsWith(`${surname} `)) return say`${linkTo(credit)} reports: "${text}"`;
  const parts = text.slice(surname.length).split("`");
  return [linkTo(credit, surname), ...parts.map((part, i) => (i % 2 ? code(part) : part))];
}

export function reportedCell(box: Box, topic: ReportedTopic): Cell | undefined {
  const { reportedBy: credit, inBrief } = reporter(box, "inBrief", topic) ?? {};
  return credit && { text: `${inBrief?.[topic]} (per ${surnameOf(credit)})`, basis: "catalogue" };
}
