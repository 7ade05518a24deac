// This empty module stands in for a library that the build leaves out. scripts/build.ts says which, and why.
