//! Particles held by distance constraints: ropes and cloth.
