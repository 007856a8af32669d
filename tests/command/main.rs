//! The `palbatch` command, run as a user runs it.

mod bench;
mod demo;
mod support;
