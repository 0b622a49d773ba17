//! Tests of the readers and writers, as one binary.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod real_data;
