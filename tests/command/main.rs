//! The `palbatch` command, run as a user runs it.

mod art;
mod bench;
mod demo;
mod support;
