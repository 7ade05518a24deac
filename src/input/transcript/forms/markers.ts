import { redactPath } from "../../../redact/values.ts";
import { isUnder } from "../../../util/text.ts";
import type { Step } from "../commands.ts";
import type { Draft } from "../draft.ts";
import type { LineReader } from "../exchange.ts";
import { shaped } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { once } from "../line-readers.ts";

/** Keeps only what a signature asks about. The names of a user's other files are not ours to publish. */
function pathExists(path: string, draft: Draft): true {
  for (const marker of draft.plan.markers) if (isUnder(path, marker)) draft.add("markers", redactPath(marker));
  return draft.touch("markers");
}

/** `test -e PATH && echo WORD` */
function testReply({ args }: Step, following: Step | undefined): LineReader[] {
  const path = /^-[efdS]$/.test(args[0] ?? "") ? args[1] : undefined;
  const word = following?.program === "echo" && following.followsSuccess ? following.args.join(" ") : undefined;
  return path && word ? [shaped(once(/./, (text, draft) => text === word && pathExists(path, draft)))] : [];
}

/** `ls -lR` names each folder before its total. */
const listedFolder: LineReader = (text, exchange) => {
  if (exchange.steps.length || !/^\/\S+:$/.test(text)) return false;
  exchange.next = (total, { draft }) => /^total \d/.test(total) && pathExists(text.slice(0, -1), draft);
  return true;
};

export const MARKERS_FORMS: PastedBySource = {
  markers: {
    lines: [listedFolder],
    commands: { test: testReply, "[": testReply },
    listing(directory, names, draft) {
      for (const name of names) pathExists(name.startsWith("/") ? name : `${directory}/${name}`, draft);
    },
  },
};
