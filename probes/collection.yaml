# The limits and lists that both collectors follow. The shell collector gets them written into its script.
limits:
  commandSeconds: 5
  # The total for searching all programs.
  searchSeconds: 10
  # The total for hashing them, unless --hash is given.
  hashSeconds: 20
  processes: 400
  # These two are for each program.
  codeFiles: 5000
  dependencies: 40
  identities: 16
  slowUnits: 10
  socketsPerProcess: 24
  arguments: 24
  argumentBytes: 8192
  sockets: 120
  homes: 32
  trustFiles: 20
  # For each file.
  trustRoots: 50
  refusedPaths: 100
  vaultDepth: 6
  vaultFolders: 12
  # The lengths are in characters.
  nameLength: 64
  valueLength: 300
  attributeLength: 200
  logLineLength: 200
  subjectLength: 120
  authorLength: 60

# A read of these hangs if their server is gone. A scan reads them through a helper process that it can abandon, and
# the shell collector skips them.
remoteFileSystems: [fuse, fuseblk, "fuse.*", nfs, nfs4, cifs, smb3, ceph, afs, lustre, glusterfs]
# A read of these hangs if the host does not answer, so a scan uses the helper process too. The shell collector does
# read them, since under gVisor and Kata even /etc/hosts is on one.
hostFileSystems: [virtiofs, 9p]
# Accessing a path on one of these triggers a mount, so neither collector does.
automountFileSystems: [autofs]

# Where a program is looked for when only its name is known.
programFolders: [/usr/local/bin, /usr/bin, /bin, /usr/sbin, /sbin]
# On a read-only disk that holds a running program, the contents of these folders are listed too.
skillFolders: [skills, plugins, agents, tools, bin]
# Node's built-in modules. The shell collector counts a script as fully searched only if it loads no other module.
nodeModules:
  [
    assert,
    buffer,
    child_process,
    crypto,
    dgram,
    dns,
    events,
    fs,
    http,
    http2,
    https,
    net,
    os,
    path,
    process,
    readline,
    stream,
    timers,
    tls,
    tty,
    url,
    util,
    zlib,
  ]
# Where distributions keep the public roots that they ship, apart from any that were added.
shippedRoots:
  - /usr/share/ca-certificates/mozilla/*
  - /usr/share/pki/ca-trust-source/*.p11-kit
  - /usr/share/ca-certificates/trust-source/*.p11-kit
  - /usr/share/pki/trust/*.p11-kit
  - /usr/share/pki/trust/*.pem
# The package manager's checksums of those files and of the bundle.
rootManifests:
  [/var/lib/dpkg/info/ca-certificates.md5sums, /var/lib/dpkg/status.d/ca-certificates.md5sums, /lib/apk/db/installed]
# The folders of a vault's timeline, finest first.
timelineTiers: [raw, hourly, daily, weekly, monthly, yearly]

# Each architecture has its own keys in /proc/cpuinfo, and the first key found is used. Without a count, the lines
# named "processor" are counted. Without a model, s390's machine type is used.
cpuinfoKeys:
  count: ["# processors", ncpus active]
  vendor: [vendor_id, CPU implementer]
  model: [model name, Model Name, cpu model, cpu, uarch, Processor, CPU part]
