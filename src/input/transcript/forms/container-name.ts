import { once, oneLineFile, type PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

function fileContents(path: string): LineReader | undefined {
  if (path !== "/run/.containerenv") return oneLineFile("container-name", /^[a-z-]{2,20}$/)(path);
  return once(/^engine="podman/, (_text, builder) => builder.set("container-name", "podman"));
}

export const CONTAINER_NAME_FORMS: PastedBySource = {
  "container-name": { file: fileContents },
};
