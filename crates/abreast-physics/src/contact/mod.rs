//! Overlaps, contacts and distances of pairs of shapes.
