kind: program
id: goose
name: Goose
role: harness
about: Block's agent, in Rust. A database tool is called goose too, so only its server and a session count.
references:
  source: https://github.com/block/goose/blob/0006fc4b9de6/crates/goose-cli/Cargo.toml
  server: https://github.com/block/goose/blob/00540c6b42b7/crates/goose-server/Cargo.toml
process: [goosed, goose session, goose run]
