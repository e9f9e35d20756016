//! Snaps GPS fixes to roads, and tells which district each is in.

use abreast_geo::{Edges, Feature, Layer};

fn main() -> Result<(), abreast_geo::Error> {
    let names = ["Mill Lane", "High Street"];
    let roads = [
        Feature::line([[14.500, 46.050], [14.510, 46.050]]),
        Feature::line([[14.510, 46.050], [14.510, 46.055], [14.515, 46.060]]),
    ];
    let roads = Layer::wgs84(roads, Edges::Straight)?;
    let old_town = Feature::polygon([[[14.505, 46.045], [14.52, 46.045], [14.52, 46.056], [14.505, 46.056]]]);
    let districts = Layer::wgs84([old_town], Edges::Straight)?;

    // Longitude comes first. A fix more than 50 m from every road finds nothing.
    let fixes = [[14.5020, 46.0501], [14.5102, 46.0530], [14.5300, 46.0500]];
    let snapped = roads.nearest_within(&fixes, 50.0).to_vec()?;
    for (fix, found) in snapped.iter().enumerate().filter(|(_, found)| found.is_some()) {
        let (road, along, off) = (names[found.feature as usize], found.along, found.distance);
        println!("fix {fix} is {along:.0} m along {road}, and {off:.0} m off it, at {:?}", found.point);
    }

    assert!(snapped.iter().map(|found| found.feature).eq([0, 1, u32::MAX]));
    assert_eq!([snapped[0].along, snapped[1].along].map(f64::round), [155.0, 333.0]);
    assert_eq!(districts.containing(&fixes).to_vec()?, [u32::MAX, 0, u32::MAX]);
    Ok(())
}
