import type { TraitId } from "../analyze/types.ts";

export const TRAIT_WORDS: Record<TraitId, { label: string; about: string }> = {
  isolated: { label: "Isolated", about: "Some VM, user-space kernel or container layer was detected." },
  wrapper: {
    label: "Wrapper",
    about:
      "PID 1 is a jail launcher, or the root is read-only with the working directory bound writable, no new privileges and no init. Such a box wraps single commands.",
  },
  controlAgent: {
    label: "Control agent",
    about:
      "Something takes commands from outside: a PID 1 that is no stock init, a listening service that started you or the harness or is the harness, a process with no terminal whose parent is 0, a login over vsock, or a known executor. A person's shell, sshd and a stock supervisor are none.",
  },
  harnessInside: {
    label: "Harness inside",
    about:
      "A running process is a known harness, or its program, or code that the program loads, holds an inference endpoint. It is no only if every process that is not stock was searched whole and was clean.",
  },
  platformStarted: {
    label: "Platform-started",
    about: "No login session or interactive shell lies between the harness and PID 1, so no person started it.",
  },
  sealed: {
    label: "Sealed",
    about:
      "The harness is on a read-only device, or on a read-only mount that you may not change. Or it or the control agent is closed to you although you are root or its own user. An ordinary user refused by a root process proves nothing.",
  },
  gateway: {
    label: "Gateway",
    about:
      "Traffic is steered: by a proxy variable, a private CA named by a trust variable, a model host pinned in /etc/hosts, or an inference socket.",
  },
  fullView: {
    label: "Full view",
    about:
      "Kernel threads are visible, or this is gVisor, and /proc hides nobody. Without it a harness could be out of sight.",
  },
};
