import type { SourceModules } from "./shared/module.ts";
import { lsBlock } from "./shared/shown.ts";

export default {
  markers: {
    lines: "path",
    show({ sources, quoted }) {
      const paths = sources.lines("markers").filter((path) => quoted.includes(path));
      // GNU ls fails on an old gVisor's /proc.
      const inProc = paths.filter((path) => /^\/proc\/[\w-]+$/.test(path));
      return [
        lsBlock(paths.filter((path) => !inProc.includes(path))),
        ...inProc.map((path) => ({ command: `test -e ${path} && echo present`, lines: ["present"] })),
      ];
    },
  },
} satisfies SourceModules;
