import * as z from "zod/mini";

// The schemas of the YAML files at the top of probes/. The build validates each file and compiles it into generated/.

const strings = z.array(z.string());

const LIMIT_NAMES = [
  "commandSeconds",
  "searchSeconds",
  "processes",
  "socketsPerProcess",
  "arguments",
  "argumentBytes",
  "codeFiles",
  "identities",
  "dependencies",
  "slowUnits",
  "sockets",
  "homes",
  "trustFiles",
  "refusedPaths",
  "vaultDepth",
  "vaultFolders",
  "nameLength",
  "valueLength",
  "attributeLength",
  "logLineLength",
  "subjectLength",
  "authorLength",
] as const;

/** One field of a `table` source's records. */
const attribute = z.strictObject({
  /** A file in the entry's directory. `name/` lists a subdirectory, and `.` reads the entry's own symbolic link. */
  file: z.string(),
  /** How the value is redacted; see sources/shared/attributes.ts. Required, so nothing is stored raw by default. */
  store: z.enum(["text", "path", "digest", "mapper-uuid", "parent-name"]),
});

/** One entry of probes/sources.yaml. */
const sourceSpec = z.strictObject({
  id: z.string(),
  /**
   * - `file`: the lines of the first of `paths` that can be read.
   * - `table`: a record of `attributes` for each directory that `paths` match.
   * - `command`: the output of `argv`.
   * - `stat`: the owner, mode and age of each of `paths`.
   * - `custom`: a function listed in collect/readers/index.ts.
   * - `none`: not read in a default scan, or derived from other sources.
   */
  read: z.enum(["file", "table", "command", "stat", "custom", "none"]),
  /** What `guestscope probes` lists, if not just `paths` or `argv`. `{name}` expands to a list in source-reads.ts. */
  reads: z.optional(strings),
  /** Why it is read, as `guestscope probes` prints it. */
  why: z.string(),
  /** A shell command that shows the same data. A report suggests it when the source is missing. */
  equivalent: z.string(),
  paths: z._default(strings, []),
  /** Glob patterns. A line is stored if it matches `keep`, or there is no `keep`, and does not match `drop`. */
  keep: z.optional(strings),
  drop: z.optional(strings),
  attributes: z.optional(z.record(z.string(), attribute)),
  argv: z.optional(strings),
  /** The command runs only if this path exists. */
  when: z.optional(z.string()),
  /** The command-line option without which the source is not read. */
  flag: z.optional(z.string()),
  /** Every box has this data, so a missing file (under gVisor, or in a saved tree) counts as unseen, not absent. */
  alwaysExists: z.optional(z.boolean()),
  /** Reading it may need root, so it is normal for another user to be denied. */
  needsRoot: z.optional(z.boolean()),
  /** Its priority in `collector --compact`, where 1 is printed first and cut last. Without one it is left out. */
  compact: z.optional(z.number()),
});

export const sourceListSchema = z.array(sourceSpec);

/** The other files, by name. Their keys are explained in the YAML. */
export const probeFileSchemas = {
  collection: z.strictObject({
    limits: z.record(z.enum(LIMIT_NAMES), z.int()),
    remoteFileSystems: strings,
    hostFileSystems: strings,
    automountFileSystems: strings,
    programFolders: strings,
    skillFolders: strings,
    nodeModules: strings,
    shippedRoots: strings,
    rootManifests: strings,
    timelineTiers: strings,
    cpuinfoKeys: z.strictObject({ count: strings, vendor: strings, model: strings }),
  }),
  redaction: z.strictObject({
    secretNames: strings,
    secretPrefixes: strings,
    bootFlags: strings,
    bootValues: strings,
    argumentValues: strings,
    argumentWords: strings,
    modelFamilies: strings,
    urlWords: strings,
    commonNames: strings,
    publicDomains: strings,
    privateFolders: strings,
    commonVariables: strings,
    buildWords: strings,
    notSecretEndings: strings,
    environmentValues: strings,
    environmentUrls: strings,
    environmentIgnored: strings,
    mountOptions: strings,
  }),
  processes: z.strictObject({
    inits: strings,
    shells: strings,
    utilities: strings,
    services: strings,
    logins: strings,
    jailLaunchers: strings,
    interpreters: strings,
    packageRunners: strings,
    desktops: z.record(z.string(), z.string()),
  }),
  inference: z.strictObject({
    endpoints: strings,
    hints: strings,
    runtimes: z.record(z.string(), strings),
    packedRuntimes: strings,
    mainCrates: strings,
    modelHosts: strings,
    modelVariables: strings,
    socketVariables: strings,
    proxyVariables: strings,
    trustVariables: strings,
    stockBundles: strings,
    credentialVariables: strings,
  }),
  access: z.strictObject({
    privilegedGroups: strings,
    privilegedCapabilities: strings,
    rootFiles: strings,
    chosenPorts: z.array(z.number()),
    usualSetId: strings,
    usualCapable: strings,
    harmlessCapabilities: strings,
    usualSockets: strings,
    libraryFolders: strings,
    sharedFileSystems: strings,
  }),
  terms: z.record(z.string(), z.string()),
};

export type SourceEntry = z.infer<typeof sourceSpec>;
export type AttributeSpec = z.infer<typeof attribute>;
export type Probes = { [Name in keyof typeof probeFileSchemas]: z.infer<(typeof probeFileSchemas)[Name]> };
