import { probes } from "../catalogue/probes.ts";
import { globAny } from "../util/glob.ts";
import { compact, toNumber, unique } from "../util/text.ts";
import type { Variable } from "./environment.ts";
import type { Process } from "./processes.ts";
import type { Socket } from "./sockets.ts";

export interface RunningBrowser {
  name: string;
  pid?: number;
  /** Whoever can connect to it controls the browser, with its cookies. */
  debuggingPort?: number;
  /** It was started with `--no-sandbox`. */
  isUnsandboxed: boolean;
}

export interface Desktop {
  /** The desktop and the display server, such as XFCE and Xvnc. */
  names: string[];
  vncPort?: number;
  browser?: RunningBrowser;
}

const VNC_SERVER = /vnc/i;
const FIRST_VNC_PORT = 5900;

function portHeldBy({ pid }: Process, sockets: readonly Socket[]): number | undefined {
  return sockets.find(({ protocol, isListening, pids }) => protocol === "tcp" && isListening && pids.includes(pid ?? 0))
    ?.port;
}

/** A browser's helpers have a `--type` or are content processes. */
function runningBrowser(processes: readonly Process[], sockets: readonly Socket[]): RunningBrowser | undefined {
  const main = processes.find(
    ({ label, args = "" }) => globAny(probes.software.browserPrograms, label) && !/ --type=| -contentproc/.test(args),
  );
  if (!main) return undefined;
  const { label, pid, args = "" } = main;
  // With port 0 the browser picks one.
  const stated = toNumber(/ --remote-debugging-port[= ](\d+)/.exec(args)?.[1]);
  return {
    name: label,
    pid,
    debuggingPort: stated || portHeldBy(main, sockets),
    isUnsandboxed: / --no-sandbox\b/.test(args),
  };
}

export function desktopFacts(
  processes: readonly Process[],
  sockets: readonly Socket[],
  environment: readonly Variable[],
): Desktop {
  const running = Object.entries(probes.processes.desktops).filter(([name]) =>
    processes.some(({ label }) => label === name),
  );
  const named = environment.find(({ name }) => name === "XDG_CURRENT_DESKTOP")?.value;
  const server = processes.find(({ label }) => VNC_SERVER.test(label));
  const isVncPort = ({ protocol, isListening, port = 0 }: Socket): boolean =>
    protocol === "tcp" && isListening && port >= FIRST_VNC_PORT && port < FIRST_VNC_PORT + 100;
  return {
    names: unique(compact([named, ...running.map(([, desktop]) => desktop)])),
    vncPort: server && sockets.find(isVncPort)?.port,
    browser: runningBrowser(processes, sockets),
  };
}
