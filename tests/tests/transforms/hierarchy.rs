//! Propagating a hierarchy, once and for many instances.

use abreast::Error;
use abreast::jobs::Hierarchy;
use abreast::prelude::*;
use approx::assert_abs_diff_eq;

use crate::{engines, many, transform};

/// Two trees, in which some children come before their parents.
const PARENTS: [Option<u32>; 7] = [Some(3), Some(0), None, Some(2), Some(3), None, Some(5)];

fn locals(seed: u64, len: usize) -> Vec<Mat4> {
    many(seed, len, |rng| transform(rng).to_mat4())
}

#[test]
fn a_world_matrix_is_the_product_along_the_path_from_its_root() {
    let (locals, mut world) = (locals(1, 7), [Mat4::ZERO; 7]);
    Hierarchy::new(&PARENTS).unwrap().propagate(&locals, &mut world, Engine::new()).unwrap();
    for (node, world) in world.into_iter().enumerate() {
        let path = std::iter::successors(Some(node), |&node| PARENTS[node].map(|parent| parent as usize));
        let product = path.fold(DMat4::IDENTITY, |below, node| locals[node].cast() * below);
        assert_abs_diff_eq!(world.cast(), product, epsilon = 1e-6);
    }
}

#[test]
fn instances_have_the_bits_of_one_at_a_time() {
    let hierarchy = Hierarchy::new(&PARENTS).unwrap();
    // The longest is enough for threads.
    for count in (0..=17).chain([257, 4701]) {
        let by_node: Vec<_> = (0..7).map(|node| locals(node, count)).collect();
        let mut expected = vec![Mat4::ZERO; 7 * count];
        for (instance, world) in expected.chunks_mut(7).enumerate() {
            let locals: Vec<_> = by_node.iter().map(|node| node[instance]).collect();
            hierarchy.propagate(&locals, world, Engine::new()).unwrap();
        }
        for engine in engines() {
            let mut world = vec![Mat4::ZERO; 7 * count];
            hierarchy.propagate_instances(|node| &by_node[node], &mut world, engine).unwrap();
            assert!(
                bytemuck::cast_slice::<_, u32>(&world) == bytemuck::cast_slice::<_, u32>(&expected),
                "{count} on {engine:?}"
            );
        }
    }
}

#[test]
fn instances_can_be_written_to_types_that_are_no_plain_numbers() {
    let mut world = [mint::ColumnMatrix4::from(DMat4::ZERO); 18];
    let chain = Hierarchy::new(&[None, Some(0)]).unwrap();
    chain.propagate_instances(|_| DMat4::from_translation(DVec3::X), &mut world, Engine::new()).unwrap();
    assert_eq!(world.map(|matrix| matrix.w.x).to_vec(), [1.0, 2.0].repeat(9));
}

#[test]
fn a_bad_parent_or_a_cycle_names_its_node() {
    let message = |parents: &[Option<u32>]| Hierarchy::new(parents).unwrap_err().to_string();
    assert_eq!(message(&[None, Some(2), Some(3)]), "node 2 has the parent 3, but there are only 3 nodes");
    assert_eq!(message(&[None, Some(1)]), "node 1 is its own ancestor");
    // Node 0 hangs from the cycle, and is no part of it.
    assert_eq!(message(&[Some(2), None, Some(3), Some(4), Some(2)]), "node 2 is its own ancestor");
}

#[test]
fn a_long_chain_listed_from_its_tip_needs_no_stack() {
    let parents: Vec<_> = (1..100_000).map(Some).chain([None]).collect();
    let mut world = vec![Mat4::ZERO; parents.len()];
    Hierarchy::new(&parents)
        .unwrap()
        .propagate(Mat4::from_translation(Vec3::X), &mut world, Engine::new())
        .unwrap();
    assert_eq!(world[0].w_axis.x, 100_000.0);
}

#[test]
fn lengths_that_do_not_fit_leave_the_output_as_it_was() {
    let (hierarchy, engine, mut world) = (Hierarchy::new(&PARENTS).unwrap(), Engine::new(), [Mat4::ZERO; 14]);
    let (short, lengths) = (locals(1, 6), [2, 2, 2, 2, 2, 2, 3].map(|len| locals(1, len)));
    let error = hierarchy.propagate(&short, &mut world[..6], engine);
    assert!(matches!(error, Err(Error::LengthMismatch { expected: 7, found: 6, .. })));
    assert!(hierarchy.propagate(&short, &mut world[..7], engine).is_err());
    let error = hierarchy.propagate_instances(|node| &lengths[node], &mut world, engine);
    assert!(matches!(error, Err(Error::LengthMismatch { expected: 2, found: 3, .. })));
    let error = hierarchy.propagate_instances(|node| &lengths[node], &mut world[..13], engine).unwrap_err();
    assert_eq!(error.to_string(), "13 matrices do not divide into instances of 7 nodes");
    assert!(Hierarchy::default().propagate_instances(|node| &lengths[node], &mut world, engine).is_err());
    assert_eq!(
        Hierarchy::default().propagate_instances(|node| &lengths[node], &mut world[..0], engine),
        Ok(())
    );
    assert_eq!(world, [Mat4::ZERO; 14]);
}
