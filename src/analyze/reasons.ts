import type { SourceId } from "../catalogue/probes.ts";
import type {
  Combination,
  ContainerSignature,
  DetectedSignature,
  LayoutId,
  PlatformSignature,
  ProgramSignature,
  Signal,
  VmmSignature,
} from "../catalogue/types.ts";
import type { Process } from "../sources/processes.ts";
import type { ProgramSeal, TraitId, YesNo } from "./types.ts";

type Nothing = Record<never, never>;
type OfProcess = { process: Process };
type OfProcesses = { processes: Process[] };

/** Each reason that the analysis can give, with the values that its sentence in report/reasons.ts needs. */
interface ReasonDetails {
  // Names
  signal: { signal: Signal; entry: DetectedSignature };
  combination: { combination: Combination };
  "vetoes-unchecked": { sources: SourceId[] };
  "opaque-kernel": { container: ContainerSignature };
  "signals-conflict": { vmms: VmmSignature[] };
  "unexpected-host": { platform: PlatformSignature; host: VmmSignature | ContainerSignature };
  "catalogue-vmm": { platform: PlatformSignature; vmm: VmmSignature; isOverruled: boolean };
  "catalogue-layout": { platform: PlatformSignature; layout: LayoutId; isOverruled: boolean };
  "general-compute": { platform: PlatformSignature };

  // Roles
  "custom-init": OfProcess;
  "started-from-outside": OfProcess;
  "login-over-vsock": OfProcess;
  "service-listens": OfProcess;
  "service-connected": OfProcess;
  "service-names-port": OfProcess;
  "service-user-listens": OfProcess;
  "known-executor": OfProcess & { program: ProgramSignature };
  "known-operator": OfProcess;
  "known-harness": OfProcess & { program: ProgramSignature };
  "holds-endpoint": OfProcess;

  // Traits
  "inside-layers": { names: string[] };
  "own-pid-namespace": Nothing;
  "no-layer": Nothing;
  "layers-unseen": Nothing;
  "jail-launcher": OfProcess;
  "wrapper-mounts": Nothing;
  "no-jail-launcher": Nothing;
  "wrapper-unseen": Nothing;
  "tree-unseen": Nothing;
  "sockets-unseen": OfProcesses;
  "other-services": OfProcesses;
  "no-control-agent": Nothing;
  "nothing-searched": Nothing;
  "programs-unread": OfProcesses;
  "programs-clean": OfProcesses;
  "no-harness-to-judge": Nothing;
  "started-in-session": OfProcess;
  "terminal-unseen": OfProcess;
  "ancestors-unseen": Nothing;
  "no-session-above": OfProcess;
  "read-only-program": OfProcess & { programSeal: ProgramSeal };
  "closed-to-peer": OfProcess & { isRoot: boolean };
  "nobody-to-judge": Nothing;
  "closed-to-non-root": OfProcesses;
  "seal-unseen": Nothing;
  inspectable: OfProcesses;
  "model-host-pinned": Nothing;
  "proxy-set": Nothing;
  "private-ca": { variable: string };
  "inference-socket": Nothing;
  "set-for-harness": OfProcess;
  "other-environment": Nothing;
  "no-gateway": Nothing;
  "gateway-unseen": Nothing;
  hidepid: { option: string };
  "kernel-threads": Nothing;
  "user-space-kernel": Nothing;
  "no-kernel-threads": Nothing;

  // The layout
  shortfall: { trait: TraitId; value: YesNo; because: Reason };
  "harness-out-of-sight": Nothing;
  "model-variable": Nothing;
  "layout-in-doubt": { sources: SourceId[] };
}

export type ReasonCode = keyof ReasonDetails;
export type Reason<Code extends ReasonCode = ReasonCode> = {
  [Each in Code]: { code: Each } & ReasonDetails[Each];
}[Code];
