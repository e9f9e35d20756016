//! Follows a fan of billiard shots through five bounces, and finds the one that ends nearest a pocket.

use abreast::prelude::*;

const HALF_TABLE: Vec2 = Vec2::new(1.27, 0.635);

fn main() -> Result<(), abreast::Error> {
    let table = Aabb::around(Vec2::ZERO, HALF_TABLE);
    let aim = |shot: usize| shot as f32 * 0.1;
    let mut shots: Soa<Ray2> = (0..3600)
        .map(|shot| {
            let (sin, cos) = aim(shot).to_radians().sin_cos();
            Ray2::new(Vec2::new(-0.6, 0.1), Vec2::new(cos, sin))
        })
        .collect();

    for _ in 0..5 {
        batch::update(&mut shots, |shot| batch::map(Bounce, (shot, table)))?;
    }

    let ends: Soa<Vec2> = shots.iter().map(|shot| shot.origin).collect();
    if let Some((shot, distance)) = batch::distance(&ends, HALF_TABLE).argmin()? {
        println!(
            "aim at {:.1} degrees: the fifth cushion is {:.1} mm from the pocket",
            aim(shot),
            distance * 1000.0
        );
    }
    Ok(())
}

/// Rolls a ball to the next cushion, and reflects it there.
struct Bounce;

impl batch::Kernel<(Ray2, Aabb2)> for Bounce {
    type Output = Ray2;

    #[inline(always)]
    fn apply<F: Float<Scalar = f32>>(
        &self,
        (shot, table): (Ray<Vector2<F>>, Aabb<Vector2<F>>),
    ) -> Ray<Vector2<F>> {
        let contact = query::point_aabb(shot.at(query::ray_aabb(shot, table).t_exit), table).point;
        let room = table.max - contact.abs();
        let (along_x, along_y) = (Vector2::new(F::one(), F::zero()), Vector2::new(F::zero(), F::one()));
        let normal = Vector2::select(room.x.less(room.y), along_x, along_y);
        Ray::new(contact, query::reflect(shot.direction, normal))
    }
}
