//! One walk through a tree for each pattern: a single query, many in turn, a packet of queries, and a pair of trees.

pub(crate) mod beam;
pub(crate) mod cast;
pub(crate) mod interleaved;
pub(crate) mod lanes;
pub(crate) mod packet;
pub(crate) mod packet_search;
pub(crate) mod pairs;
pub(crate) mod probe;
pub(crate) mod single;
pub(crate) mod slabs;
pub(crate) mod stack;
