//! Signed distance fields.
