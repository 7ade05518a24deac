import * as z from "zod/mini";

const strings = z.array(z.string());

const attribute = z.strictObject({
  /** A name ending in `/` lists a directory, and `.` is the entry's own link. */
  file: z.string(),
  /** Required, so that nothing is stored raw by default. */
  store: z.enum(["text", "path", "digest", "mapper-uuid", "parent-name"]),
});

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

const sourceSpec = z.strictObject({
  id: z.string(),
  /** `custom` has a function in src/collect/readers/, and `none` is not part of a default scan. */
  read: z.enum(["file", "table", "command", "stat", "custom", "none"]),
  /** What `guestscope probes` lists, where that is more than `paths` and `argv`. `{name}` stands for a list. */
  reads: z.optional(strings),
  why: z.string(),
  /** The command that shows the same thing by hand. */
  equivalent: z.string(),
  paths: z._default(strings, []),
  keep: z.optional(strings),
  drop: z.optional(strings),
  attributes: z.optional(z.record(z.string(), attribute)),
  argv: z.optional(strings),
  /** The command runs only where this path exists. */
  when: z.optional(z.string()),
  /** It is read only when this option is given. */
  flag: z.optional(z.string()),
  /** Every box has the thing, so a missing file, as under gVisor or in a saved tree, does not show that it is absent. */
  alwaysExists: z.optional(z.boolean()),
  needsRoot: z.optional(z.boolean()),
  /** Its turn in the compact collector, whose budget runs out on the highest. Without one it is left out. */
  compact: z.optional(z.number()),
});

export const sourceListSchema = z.array(sourceSpec);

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
