import { awkCall } from "../collect/shell/awk-text.ts";
import type { Step } from "../input/transcript/commands.ts";
import type { Draft } from "../input/transcript/draft.ts";
import { type LineReader, shaped } from "../input/transcript/exchange.ts";
import { redactPath } from "../redact/values.ts";
import { isUnder } from "../util/text.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { once } from "./shared/pasted.ts";
import { shownPaths } from "./shared/shown.ts";

const reader: Reader = {
  reads: (_spec, plan) => plan.markers,
  read: ({ files, settings: { plan } }) => plan.markers.filter((path) => files.stat(path).value),
  awk: (_spec, plan) => awkCall("read_markers", plan.markers),
};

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

export default {
  markers: {
    show({ facts, quoted }) {
      const paths = facts.markers.filter((path) => quoted.includes(path));
      // GNU ls fails on an old gVisor's /proc.
      const inProc = paths.filter((path) => /^\/proc\/[\w-]+$/.test(path));
      return [
        shownPaths(paths.filter((path) => !inProc.includes(path))),
        ...inProc.map((path) => ({ command: `test -e ${path} && echo present`, lines: ["present"] })),
      ];
    },
    reader,
    pasted: {
      lines: [listedFolder],
      commands: { test: testReply, "[": testReply },
      listing(directory, names, draft) {
        for (const name of names) pathExists(name.startsWith("/") ? name : `${directory}/${name}`, draft);
      },
    },
  },
} satisfies SourceModules;
