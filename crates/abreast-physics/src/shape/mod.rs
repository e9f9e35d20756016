//! Convex and compound shapes.
