//! Which boxes overlap.
