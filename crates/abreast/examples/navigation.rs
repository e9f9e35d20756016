//! Checks a boat's track against its planned route, and says how to steer back.

use abreast::jobs::Route;
use abreast::prelude::*;

fn main() -> Result<(), abreast::Error> {
    let route = Route::new(&[[0.0, 0.0], [800.0, 0.0], [1200.0, 600.0], [1200.0, 1500.0]])?;
    let track: Vec<DVec2> = (0..=20)
        .map(f64::from)
        .map(|minute| DVec2::new(minute * 65.0, minute * minute * 3.5 - 40.0))
        .collect();

    for (minute, off) in route.deviation(&track).to_vec()?.iter().enumerate().step_by(4) {
        let side = if off.angle.radians() > 0.0 { "port" } else { "starboard" };
        println!(
            "minute {minute:2}: leg {}, {:4.0} of {:.0} m done, {:3.0} m off; the route lies to {side}",
            off.element,
            off.along,
            route.length(),
            off.distance
        );
    }
    if let Some((minute, worst)) = route.deviation(&track).distance().argmax()? {
        println!("furthest off at minute {minute}: {worst:.0} m");
    }
    Ok(())
}
