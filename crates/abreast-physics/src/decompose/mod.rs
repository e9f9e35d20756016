//! Cuts polygons into convex pieces.
