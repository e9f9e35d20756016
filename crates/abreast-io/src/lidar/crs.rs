//! The coordinate system, as well-known text or as GeoTIFF keys.

use super::fields::text;
use crate::crs::Crs;

pub const USER: &str = "LASF_Projection";
pub const WKT: u16 = 2112;
pub const GEO_KEYS: u16 = 34735;

const MODEL_KEY: u16 = 1024;
const GEOGRAPHIC_KEY: u16 = 2048;
const PROJECTED_KEY: u16 = 3072;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;

/// The code of a system that has none.
const USER_DEFINED: u16 = 32767;

pub fn from_wkt(data: &[u8]) -> Option<Crs> {
    Crs::from_wkt(&text(data))
}

/// The system that the keys name. Of one with no EPSG code, only the kind is known.
pub fn from_keys(data: &[u8]) -> Option<Crs> {
    let numbers = Vec::from_iter(data.as_chunks().0.iter().copied().map(u16::from_le_bytes));
    let keys = numbers.as_chunks::<4>().0.get(1..)?;
    let value = |key| keys.iter().find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3]);
    // A projected file may name the geographic system that it is based on.
    let model = value(MODEL_KEY);
    let code = value(if model == Some(GEOGRAPHIC) { GEOGRAPHIC_KEY } else { PROJECTED_KEY });
    match (code, model) {
        (Some(code @ 1..USER_DEFINED), _) => Some(Crs::from_epsg(code.into())),
        (_, Some(model @ (PROJECTED | GEOGRAPHIC))) => Some(Crs::named("", None, model == GEOGRAPHIC)),
        _ => None,
    }
}

pub fn to_keys(crs: &Crs) -> Option<Vec<u8>> {
    let code = u16::try_from(crs.epsg()?).ok()?;
    let (model, key) =
        if crs.is_geographic() { (GEOGRAPHIC, GEOGRAPHIC_KEY) } else { (PROJECTED, PROJECTED_KEY) };
    let directory = [[1, 1, 0, 2], [MODEL_KEY, 0, 1, model], [key, 0, 1, code]];
    Some(directory.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect())
}
