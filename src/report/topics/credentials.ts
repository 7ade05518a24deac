import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { type Box, isFilledIn } from "../box.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { section } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { observed, type Topic } from "./topic.ts";
import { code, codes, few, prose, type Sentence, say } from "./words.ts";

const MAX_FILES = 3;

function fileSentences({ path, isReadable, isWrittenSinceBoot, lifetime }: FileFacts): Sentence[] {
  const file = code(path);
  return [
    isReadable === undefined && say`There is a credential file at ${file}.`,
    isReadable === true && say`You can read the credential file ${file}, and so can any command that the agent runs.`,
    isReadable === false && say`There is a credential file at ${file}, but you cannot read it.`,
    isWrittenSinceBoot && "It was written during this boot, so it is probably not part of the image.",
    lifetime === "short-lived" && "Its key is of a kind that expires, so a leaked copy would soon be useless.",
    lifetime === "long-lived" &&
      "Its key is of a kind that does not expire, so a leaked copy would work until it is revoked.",
  ];
}

/** The keys and tokens that lie in the box. */
export function credentials(box: Box): Topic {
  const { credentialVariables: variables, placeholderVariables, placeholderFiles, secrets } = box.facts;
  const placeholders = [...placeholderVariables, ...placeholderFiles];
  const files = box.facts.credentialFiles.filter(({ path }) => path.startsWith("/"));
  const isGiven = !isFilledIn(box, "credentials");
  const found = few([...files.map(({ path }) => path), ...variables]);
  const absence = box.coverage.sawAllInReach("credentials") && "None that you can reach in the usual files";
  return {
    cells: () => ({
      credentials:
        (isGiven ? observed(found) : undefined) ?? reportedCell(box, "credentials") ?? observed(found || absence),
    }),
    story: () =>
      section("Credentials", [
        prose(
          ...files.slice(0, MAX_FILES).flatMap((file) => fileSentences(isGiven ? file : { path: file.path })),
          files.length > MAX_FILES &&
            say`There are others at ${codes(
              files.slice(MAX_FILES).map(({ path }) => path),
              3,
            )}.`,
          secrets.length &&
            say`You can read secrets in ${codes(
              secrets.map(({ path }) => path),
              3,
            )}.`,
          variables.length && say`Your environment sets ${codes(variables, 4)}, which every command inherits.`,
          placeholders.length &&
            say`There is only a placeholder in ${codes(placeholders, 4)}. That is a good sign: the real key is probably added outside the box, where the agent cannot leak it.`,
          reported(box, "credentials"),
        ),
        terminal(consoleBlocks(box, ["credentials"])),
      ]),
  };
}
