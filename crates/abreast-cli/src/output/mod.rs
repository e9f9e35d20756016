//! Writing the results. Each module uses only those before it.

mod draft;

mod destination;

mod writer;

mod outlet;

mod printed;

mod text;

mod table;

mod geojson;

mod parquet;

mod numbers;

mod colours;

mod ply;

mod las;

mod format;

pub use self::destination::Destination;
pub use self::format::Format;
pub use self::writer::Writer;
