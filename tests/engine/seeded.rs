//! Runs random tests from a fixed seed. `PROPTEST_RNG_SEED` chooses another.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

const MOST_SHRINKING_MS: u32 = 60_000;

/// Runs `test` on `cases` values. One that fails or panics is shrunk and printed.
#[track_caller]
pub fn for_seeded<S: Strategy>(
    cases: u32,
    values: S,
    test: impl FnMut(S::Value) -> TestCaseResult,
) {
    let mut config = ProptestConfig {
        cases,
        failure_persistence: None,
        max_shrink_iters: 100_000,
        max_shrink_time: MOST_SHRINKING_MS,
        ..ProptestConfig::default()
    };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let test = RefCell::new(test);
    if let Err(failure) = TestRunner::new(config).run(&values, |value| test.borrow_mut()(value)) {
        panic!("{failure}");
    }
}
