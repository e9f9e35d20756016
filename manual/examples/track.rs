//! Checks GPS fixes against a route. Both are columns of metres east and north, as a data frame holds them.

use abreast::prelude::*;

fn main() -> Result<(), abreast::Error> {
    let (route_east, route_north) = (vec![0.0, 800.0, 800.0], vec![0.0, 0.0, 600.0]);
    let (east, north) = (vec![100.0, 400.0, 790.0, 880.0], vec![5.0, -60.0, 300.0, 660.0]);

    // The columns are borrowed, not copied.
    let route = jobs::Route::new(Columns::<DVec2>::new([&route_east, &route_north])?)?;
    let fixes = Columns::<DVec2>::new([&east, &north])?;
    let off = route.deviation(fixes).to_soa()?;

    // The answers become columns too.
    let (mut back_east, mut back_north) = (vec![0.0; fixes.len()], vec![0.0; fixes.len()]);
    batch::of(&off).point().write(&mut ColumnsMut::new([&mut back_east, &mut back_north])?)?;
    let along = batch::of(&off).along().to_vec()?;
    let strays = batch::of(&off).distance().greater_than(50.0).indices()?;

    for fix in strays.iter().map(|&fix| fix as usize) {
        println!(
            "fix {fix} strays at {} m: go back to {} E, {} N",
            along[fix], back_east[fix], back_north[fix]
        );
    }
    assert_eq!((strays, along), (vec![1, 3], vec![100.0, 400.0, 1100.0, 1400.0]));
    assert_eq!((back_east[3], back_north[3]), (800.0, 600.0));
    Ok(())
}
