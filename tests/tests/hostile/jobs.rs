//! The jobs, in which elements meet others.

use abreast::jobs::{Hierarchy, Route};
use abreast::prelude::*;

use crate::alike::{as_if_alone, assert_alike, engines};
use crate::draw::Draw;

pub fn check<T: Scalar>(draw: &mut Draw<'_>) {
    pairs::<Vector2<T>>(draw);
    pairs::<Vector3<T>>(draw);
    route::<Vector2<T>>(draw, |route| route);
    let up = draw.any_vector();
    route::<Vector3<T>>(draw, |route| route.with_up(up));
    hierarchy::<T>(draw);
}

fn pairs<V: PlainVector>(draw: &mut Draw<'_>) {
    let (rows, columns): (Vec<V>, Vec<V>) = (draw.list(5, Draw::any_vector), draw.list(19, Draw::any_vector));
    for engine in engines() {
        let mut matrix = vec![Scalar::ZERO; rows.len() * columns.len()];
        jobs::distance_matrix(&rows, &columns, &mut matrix, engine).unwrap();
        for (&point, got) in rows.iter().zip(matrix.chunks(columns.len())) {
            assert_alike(got.to_vec(), columns.iter().map(|&other| point.distance(other)).collect(), point);

            let squares = columns.iter().map(|&other| point.distance_squared(other)).enumerate();
            let least = squares
                .filter(|(_, square)| square.is_finite())
                .min_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
            assert_alike(jobs::nearest_point(point, &columns, engine).unwrap(), least, point);
        }
    }
}

fn route<V: PlainVector>(draw: &mut Draw<'_>, finish: impl Fn(Route<V>) -> Route<V>) {
    let mut waypoints: Vec<V> = draw.list(12, Draw::sound_vector);
    waypoints[draw.below(12)] = draw.any_vector();
    let route = Route::new(&waypoints).map(finish);
    assert_eq!(route.is_ok(), waypoints.iter().all(|waypoint| waypoint.is_finite()));
    let Ok(route) = route else { return };
    assert!(route.length() >= Scalar::ZERO);
    as_if_alone::<V, _>(&draw.list(19, Draw::any_vector), &|positions, engine| {
        let all = route.deviation(positions).on(engine).to_vec()?;
        Ok(all.iter().map(|off| (off.element, off.distance, off.point, off.along, off.angle)).collect())
    });
}

/// A node depends on its own line of ancestors alone, and an instance on no other.
fn hierarchy<T: Scalar>(draw: &mut Draw<'_>) {
    let tree = Hierarchy::new(&[None, Some(0), Some(0)]).unwrap();
    let matrix = |draw: &mut Draw<'_>| Matrix4::from_cols_array(&[(); 16].map(|()| draw.any::<T>()));
    let instances = draw.list(11, |draw| [(); 3].map(|()| matrix(draw)));
    let worlds = as_if_alone(&instances, &|instances, engine| {
        let nodes = [0, 1, 2].map(|node| instances.iter().map(|locals| locals[node]).collect::<Vec<_>>());
        let mut world = vec![[Matrix4::IDENTITY; 3]; instances.len()];
        tree.propagate_instances(|node| &nodes[node], world.as_flattened_mut(), engine)?;
        Ok(world)
    });
    for (([root, _, second], expected), engine) in
        instances.into_iter().zip(worlds).zip(engines().collect::<Vec<_>>().into_iter().cycle())
    {
        let mut world = [Matrix4::IDENTITY; 3];
        tree.propagate(&[root, matrix(draw), second], &mut world, engine).unwrap();
        assert_alike([world[0], world[2]], [expected[0], expected[2]], engine.backend());
    }
}
