import type { Plan } from "../../catalogue/plan.ts";
import { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";

/** One machine or container of a transcript. */
export interface ShownBox {
  builder: CaptureBuilder;
  /** The host name in its prompt. */
  host?: string;
  /** The words of ssh or its like that lead to it. */
  route?: string;
  /** Where `cd` last went. */
  folder?: string;
  /** The first and last lines that gave data about it. */
  from?: number;
  to?: number;
}

/** Follows a transcript from box to box: by its prompts, by ssh and its like, and by each new boot. */
export class Boxes {
  private readonly all: ShownBox[] = [];
  private readonly byRoute = new Map<string, ShownBox>();
  /** The shell that commands are typed into, and those that `exit` goes back to. */
  private shell: ShownBox;
  private readonly outer: ShownBox[] = [];

  constructor(private readonly plan: Plan) {
    this.shell = this.open();
  }

  /** The boxes that have any data, in the order in which each was last seen. */
  get shown(): ShownBox[] {
    return this.all.filter(({ builder }) => !builder.isEmpty).sort((a, b) => (a.to ?? 0) - (b.to ?? 0));
  }

  atPrompt(host: string | undefined): void {
    if (!host || host === this.shell.host) return;
    const known = this.byRoute.get(`prompt ${host}`);
    this.shell = known ?? (this.shell.host ? this.open() : this.shell);
    this.shell.host = host;
    this.byRoute.set(`prompt ${host}`, this.shell);
  }

  /** The box that a step ran in. */
  of({ route }: Pick<Step, "route"> = {}): ShownBox {
    if (!route) return this.shell;
    if (!this.byRoute.has(route)) this.byRoute.set(route, this.open(route));
    return this.byRoute.get(route) as ShownBox;
  }

  enter(box = this.open()): ShownBox {
    this.outer.push(this.shell);
    this.shell = box;
    return box;
  }

  leave(): void {
    this.shell = this.outer.pop() ?? this.shell;
  }

  /** Goes back to a box, out of however many were entered since. */
  returnTo(box: ShownBox): void {
    const depth = this.outer.lastIndexOf(box);
    if (depth >= 0) this.shell = this.outer.splice(depth)[0] as ShownBox;
  }

  /** ssh names the host that it has left, which is the only sign when no `exit` was typed. */
  afterLogout(host: string | undefined): void {
    const { route = "" } = this.shell;
    if (host && route.startsWith("ssh ") && route.split(/[ @]/).includes(host)) this.leave();
  }

  /** Starts a new box, for output that contradicts what is already known of `box`. */
  replace(box: ShownBox): ShownBox {
    if (box === this.shell) return this.enter();
    const next = this.open(box.route);
    if (box.route) this.byRoute.set(box.route, next);
    return next;
  }

  private open(route?: string): ShownBox {
    const box = { builder: new CaptureBuilder(this.plan), route };
    this.all.push(box);
    return box;
  }
}
