import type { Step } from "./commands.ts";
import type { Line } from "./lines.ts";

/** One typed line and all that follows it. Output that no command was shown for has no steps. */
export interface PromptBlock {
  steps: Step[];
  /** What the prompt says of where it was typed. */
  host?: string;
  folder?: string;
  prompt?: string;
  typed?: Line;
  lines: (Line & { isProse?: boolean; isElision?: boolean })[];
}
