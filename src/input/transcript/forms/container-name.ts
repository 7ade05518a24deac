import type { LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { once, oneLineFile } from "../line-readers.ts";

function fileContents(path: string): LineReader | undefined {
  if (path !== "/run/.containerenv") return oneLineFile("container-name", /^[a-z-]{2,20}$/)(path);
  return once(/^engine="podman/, (_text, draft) => draft.set("container-name", "podman"));
}

export const CONTAINER_NAME_FORMS: PastedBySource = {
  "container-name": { file: fileContents },
};
