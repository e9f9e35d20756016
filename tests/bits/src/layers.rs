//! Map layers, in the plane and on the Earth, and features in 3D.

use abreast::prelude::*;
use abreast_geo::{Edges, Feature, Layer, Model, Nearby};

use crate::dice::Dice;
use crate::ledger::{Ledger, Outcome, values};

/// Layers compute in `f64` alone.
pub fn maps(ledger: &mut Ledger) -> Outcome {
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let mut positions = |len, reach: f64| dice.tame(len, |dice| dice.vector::<DVec2>() * reach);
    let features = [
        Feature::polygon([positions(5, 2.0)]),
        Feature::line(positions(4, 2.0)),
        Feature::polygon([positions(3, 2.0)]).with_point(positions(1, 20.0)[0]),
    ];
    // Far points take another way through the search.
    let points = [positions(60, 2.0), positions(20, 40.0), dice.wild(20, Dice::vector)].concat();

    let (points, nearby) = (&points[..], &mut Nearby::new());
    for (name, layer) in [
        ("planar", Layer::planar(&features)?),
        ("straight", Layer::wgs84(&features, Edges::Straight)?),
        ("geodesic", Layer::wgs84(&features, Edges::Geodesic)?),
    ] {
        let signed = layer.signed_nearest_within(points, f64::INFINITY).on(engine).to_vec()?;
        ledger.value(&format!("{name}.signed_nearest_within(points)"), &signed)?;
        ledger
            .value(&format!("{name}.containing(points)"), &layer.containing(points).on(engine).to_vec()?)?;
        layer.solid().k_nearest(points, 2, nearby, engine)?;
        ledger.value(&format!("{name}.solid().k_nearest(points,2)"), nearby)?;
    }

    let pipes = [0, 1, 2].map(|feature| (feature, dice.tame(4, |dice| dice.vector::<DVec3>().to_array())));
    let (model, nearby) = (Model::from_lines(pipes, engine)?, &mut Nearby::new());
    let points = &dice.wild(60, Dice::vector::<DVec3>)[..];
    values! { ledger:
        model.nearest_within(points, 9.0).on(engine).to_vec()?;
        (model.k_nearest_within(points, 2, 9.0, nearby, engine)?, &nearby);
    }
    Ok(())
}
