import type { Section } from "../document.ts";
import type { Row } from "../types.ts";

/** The rows of a JSON report and of `compare`, in the order of Rohan Adwankar's closing table. */
export const ROW_LABELS = {
  isolation: "Isolation",
  fleet: "Who runs the fleet",
  guest: "Guest",
  software: "Installed",
  operator: "Control agent",
  seal: "Protection",
  disks: "Disks",
  boot: "Boot",
  lifecycle: "Lifecycle",
  durable: "What lasts",
  memory: "Memory",
  credentials: "Credentials",
  harness: "Harness",
  kit: "The agent's kit",
  model: "Path to the model",
  egress: "Egress",
  inbound: "Inbound",
  layout: "Layout",
};
export type RowId = keyof typeof ROW_LABELS;

/** The rows that close a post. */
export const CLOSING_ROWS: RowId[] = [
  "isolation",
  "fleet",
  "operator",
  "seal",
  "durable",
  "harness",
  "kit",
  "egress",
  "layout",
];

/** The rows of the first screen, in order. */
export const PROBES = [
  "Sandbox",
  "Hidden",
  "Writes",
  "Network",
  "Sockets",
  "Settings",
  "Your paths",
  "Kernel",
  "Boot line",
  "PID 1",
  "Disks",
  "Boot time",
  "DMI",
  "VMM",
  "Container",
  "/etc/hosts",
  "Proxy",
  "Egress",
  "Certificate",
  "Platform",
  "Operator",
  "Harness",
  "Model use",
  "Agent's kit",
  "Layout",
] as const;

export type Probe = (typeof PROBES)[number];

export type Falsy = undefined | false | 0 | "";
export type Cell = Pick<Row, "text" | "basis">;
/** What a probe showed, and what that means. */
export type Reading = [found: string, meaning: string];

export type Readings = { [Name in Probe]?: (Reading | Falsy)[] };
export type Cells = { [Id in RowId]?: Cell | Falsy };

/** What one topic says, in each place that it appears. Each is worded only when it is asked for. */
export interface Topic {
  /** For the first screen. */
  readings?: () => Readings;
  /** A few words for each row of the closing table. A falsy one was not seen. */
  cells?: () => Cells;
  /** Its section of the post: a claim, the command that proves it, and what follows. Empty if it has nothing to say. */
  story: () => Section;
}

export function observed(text: string | Falsy): Cell | undefined {
  return text ? { text, basis: "observed" } : undefined;
}

export function inferred(text: string | Falsy): Cell | undefined {
  return text ? { text, basis: "inferred" } : undefined;
}
