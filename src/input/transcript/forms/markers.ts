import { redactPath } from "../../../redact/values.ts";
import { isUnder } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import { once, type PastedBySource } from "../line-readers.ts";
import { type LineReader, shaped } from "../parse-context.ts";

/** Keeps only paths that a signature names, since the names of a user's other files are private. */
function pathExists(path: string, builder: CaptureBuilder): true {
  for (const marker of builder.plan.markers) if (isUnder(path, marker)) builder.add("markers", redactPath(marker));
  return builder.touch("markers");
}

/** `test -e PATH && echo WORD` */
function testReply({ args }: Step, following: Step | undefined): LineReader[] {
  const path = /^-[efdS]$/.test(args[0] ?? "") ? args[1] : undefined;
  const word = following?.program === "echo" && following.followsSuccess ? following.args.join(" ") : undefined;
  return path && word ? [shaped(once(/./, (text, builder) => text === word && pathExists(path, builder)))] : [];
}

/** `ls -lR` names each folder before its total. */
const listedFolder: LineReader = (text, context) => {
  if (context.steps.length || !/^\/\S+:$/.test(text)) return false;
  context.next = (total, { builder }) => /^total \d/.test(total) && pathExists(text.slice(0, -1), builder);
  return true;
};

export const MARKERS_FORMS: PastedBySource = {
  markers: {
    lines: [listedFolder],
    commands: { test: testReply, "[": testReply },
    listing(directory, names, builder) {
      for (const name of names) pathExists(name.startsWith("/") ? name : `${directory}/${name}`, builder);
    },
  },
};
