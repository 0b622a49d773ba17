//! Tests of the readers and writers, as one binary.

mod real_data;
