//! Tests of the real programs, driven as a user drives them.
