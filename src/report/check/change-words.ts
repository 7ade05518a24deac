import type { Change } from "../../audit/changes.ts";
import type { GatedAspect } from "../../audit/reach/directions.ts";
import { count, someOf } from "../../util/text.ts";

interface Words {
  /** What a failure of this kind means, as a sentence without its full stop. */
  title: string;
  remedy: string;
}

const RESTORE = "Put it back as it was, or take a new baseline if the change is meant.";
const CLOSE_PATH = "Close it to the tenant, or take it out of the image.";

const words = (title: string, remedy = RESTORE): Words => ({ title, remedy });

export const ASPECT_WORDS: Record<GatedAspect, Words> = {
  file: words("The tenant can do more with a file", CLOSE_PATH),
  folder: words("The tenant can do more in a folder", CLOSE_PATH),
  socket: words("The tenant can connect to a socket", "Close the socket's file, or its folder, to the tenant."),
  device: words("The tenant can open a device", "Close the device to the tenant, or leave it out of /dev."),
  "set-id program": words(
    "The tenant can run a program as another user or group",
    "Clear its set-id bits, or remove it.",
  ),
  "rule file": words(
    "A file that grants rights is new or has changed",
    "Read it, and take a new baseline if it is meant.",
  ),
  link: words("A link starts a service, or leads to where the tenant can write", "Remove the link."),
  mount: words("A mount gives the tenant more", "Mount it as it was, with the flags that it had."),
  vmm: words("The VMM is another"),
  container: words("A layer of isolation is gone"),
  kernel: words("The kernel is another"),
  "boot line": words("The kernel's boot line has changed"),
  "kernel setting": words(
    "A kernel setting has changed",
    "Set it back with sysctl, or take a new baseline if it is meant.",
  ),
  "writable kernel setting": words("The tenant can change a kernel setting", "Mount /proc/sys read-only."),
  uid: words("The tenant is another user", "Start the tenant as the user that it was."),
  "root outside": words("The box's root is root outside it too", "Give the box its user namespace back."),
  "tenant's group": words("The tenant is in another group", "Take the tenant out of the group."),
  capability: words("The tenant has a capability that it lacked", "Drop it from every set, the bounding set too."),
  seccomp: words("The seccomp filter is off", "Turn the filter back on."),
  "seccomp filters": words("There are fewer seccomp filters"),
  NoNewPrivs: words("Set-id programs work for the tenant again", "Set NoNewPrivs before the tenant starts."),
  "security module": words("A security module is off"),
  "security label": words("The tenant runs under another security profile"),
  namespace: words("The tenant shares a namespace that was its own", "Unshare it before the tenant starts."),
  limit: words("A limit is higher or gone", "Set the limit as it was."),
  "open file": words(
    "The tenant inherits an open file",
    "Open it with O_CLOEXEC, or close it before the tenant starts.",
  ),
  account: words("An account is new or has more rights", "Remove the account, or lock it and give it no shell."),
  "group member": words("A group has a new member", "Take the member out of the group."),
  "sudo rule": words("The tenant can run more with sudo", "Remove the rule."),
  "file capability": words("A program gives capabilities to whoever runs it", "Clear them with setcap -r."),
  process: words("A service is new, or runs as another user"),
  "process's capabilities": words("Another user's process has more power", "Run it with the rights that it had."),
  "process's flags": words("Another user's process was started with other flags"),
  "program SHA-256": words("The operator's or the harness's program has changed"),
  "program code": words("The code that the operator or the harness loads has changed"),
  seal: words("The tenant can look into a process that was closed to it"),
  listener: words("Something listens that did not, or does so more widely", "Stop it, or bind it as it was."),
  "listener's owner": words("A port is held by another user"),
  "number of listeners": words("More listens on ephemeral ports", "Stop the new listener."),
  "vsock listener": words("Something new listens on vsock", "Stop it."),
  interface: words("There is a new network interface", "Remove the interface."),
  route: words("Packets have a new way out", "Remove the route."),
  "blocking route": words("A route that blocked traffic is gone"),
  resolver: words("Another server answers DNS queries", "Name only the resolver that filters."),
  "pinned host": words("A host is no longer pinned as it was", "Put its line back in /etc/hosts."),
  proxy: words("Traffic no longer goes through the same proxy", "Set the variable as it was."),
  "private CA": words("Another certificate authority is trusted", "Take its certificate out of the trust store."),
  "allowed host": words("An allow-list has a new host", "Take it off the list."),
  egress: words("More traffic gets out"),
  "way to host": words("A host can be reached more freely", "Mend the firewall or the proxy."),
  variable: words("The tenant is given a new variable", "Keep it out of the tenant's environment."),
  "variable's value": words("A variable has another value"),
  secret: words("The tenant can read a new secret", "Keep it outside the box, or close its file."),
  "secret in arguments": words(
    "A process shows a secret in its arguments",
    "Pass it in a file that only its user can read.",
  ),
  "disk's mode": words("A read-only disk can now be written", "Attach it read-only."),
  "MCP server": words("The agent is given a new MCP server"),
  tool: words("The agent is given a new tool"),
  hook: words("The vendor's hooks have changed"),
};

export const LOST_SIGHT = words(
  "Less can be seen than in the baseline",
  "Scan as the baseline was scanned. If the box now hides it on purpose, take a new baseline.",
);

export function wordsFor({ aspect, kind }: Change): Words {
  return kind === "no-longer-visible" ? LOST_SIGHT : ASPECT_WORDS[aspect as GatedAspect];
}

/** For values that say little by themselves. */
const VALUE_WORDS: Record<string, string> = {
  "listener any": "bound to every address",
  "listener one-address": "bound to one address",
  "listener loopback": "bound to loopback",
  "seccomp filter": "on",
  "secret unknown": "of no known kind",
  "variable set": "set to a value",
};

function describeLoss({ aspect, subject, before, after }: Change): string {
  if (subject === "secrets") return "the baseline was made with --inspect-credentials, and this capture was not";
  if (subject === "tls") return "the baseline tried hosts with --tls or --egress that this capture did not";
  if (subject === "identities") return "there was no time to hash a program that the baseline hashed; add --hash";
  if (aspect === "source") return "this source was read whole in the baseline, and is not now";
  if (after === "hidden") return "it can still be entered, but no longer listed";
  if (after === "skipped") return "it is now a mount that may hang, and was not walked";
  return `it had ${before} and now has ${after}, which is too many to tell whether some are new`;
}

/** What a change was, for a line that has already named its subject. */
export function describeChange(change: Change): string {
  const { aspect, kind, paths } = change;
  const [before, after] = [change.before, change.after].map((value) => VALUE_WORDS[`${aspect} ${value}`] ?? value);
  if (kind === "no-longer-visible") return describeLoss(change);
  const inside = paths ? `; the same goes for ${count(paths.length, "path")} inside: ${someOf(paths, 3)}` : "";
  if (kind === "changed") return `it was ${before}, and is now ${after}${inside}`;
  if (kind === "removed") return before ? `it was ${before}, and is gone` : "it is gone";
  return after ? `it is new: ${after}${inside}` : "it is new";
}
