//! A small game for the terminal. Collect the coins, which are sensors. The grate stops crates but not you, as its
//! layers say. One ray finds the ground under your feet, and another is your shot.
//!
//! ```sh
//! cargo run -p abreast-physics --example coins
//! ```

use std::error::Error;
use std::{fmt, io};

use abreast_physics::prelude::*;

const LEVEL: [&str; 7] = [
    "##############################",
    "#                  :         #",
    "#                  :      o  #",
    "#                  :     #####",
    "#          X       :         #",
    "# @   o    X       :  o      #",
    "##############################",
];

/// A bit for each layer.
const PLAYER: u32 = 1;
const CRATES: u32 = 2;
const SCENERY: u32 = 4;

/// The steps that each key lasts for.
const STEPS: usize = 15;

struct Game {
    world: World,
    player: Handle,
    /// 1 to the right, or -1.
    facing: f32,
    /// The letter that draws each body.
    letters: Vec<(Handle, char)>,
}

/// The center of each letter of the level, row by row from the top.
fn cells() -> impl Iterator<Item = (Vec2, char)> {
    let row = |(row, line): (u8, &'static str)| {
        (0u8..)
            .zip(line.chars())
            .map(move |(column, letter)| (Vec2::new(column.into(), -f32::from(row)), letter))
    };
    (0..).zip(LEVEL).flat_map(row)
}

impl Game {
    fn new() -> Result<Self, Box<dyn Error>> {
        let (mut world, mut letters) = (World::new(), Vec::new());
        world.configure(|settings| settings.can_sleep = true)?;
        let (square, round) = (Convex::cuboid(Vec2::splat(0.5))?, Convex::sphere(0.5)?);
        let hero = Convex::cuboid(Vec2::splat(0.3))?.rounded(0.2)?;
        for (place, letter) in cells() {
            let (body, layers) = match letter {
                '#' => (Body::fixed(square.clone()), Layers::new(SCENERY, PLAYER | CRATES)),
                ':' => (Body::fixed(square.clone()), Layers::new(SCENERY, CRATES)),
                'o' => (Body::fixed(round.clone()).sensor(), Layers::new(SCENERY, PLAYER)),
                'X' => (Body::dynamic(square.clone()), Layers::new(CRATES, u32::MAX)),
                '@' => (Body::dynamic(hero.clone()).with_locked_rotation(), Layers::new(PLAYER, u32::MAX)),
                _ => continue,
            };
            letters.push((world.add(body.at(place).with_layers(layers))?, letter));
        }
        let (player, _) =
            *letters.iter().find(|(_, letter)| *letter == '@').ok_or("the level has no player")?;
        Ok(Self { world, player, facing: 1.0, letters })
    }

    fn press(&mut self, key: char) -> Result<(), Box<dyn Error>> {
        let Self { world, player, facing, letters } = self;
        let state = world.state(*player).ok_or("the player is gone")?;
        let sight = world.query().ignoring(*player).with_layers(Layers::new(PLAYER, u32::MAX));
        let ground = sight.cast_ray(Ray::new(state.center, -Vec2::Y), 0.6);
        let target = sight.cast_ray(Ray::new(state.center, Vec2::X * *facing), f32::INFINITY);
        match (key, ground, target) {
            ('a' | 'd', ..) => {
                *facing = if key == 'a' { -1.0 } else { 1.0 };
                world.set_velocity(*player, Vec2::new(5.0 * *facing, state.velocity.y), 0.0)?;
            }
            ('w', Some(_), _) => world.set_velocity(*player, Vec2::Y * 9.0, 0.0)?,
            ('f', _, Some(hit)) => world.apply_impulse(hit.body, Vec2::X * (12.0 * *facing), hit.point)?,
            _ => {}
        }
        for _ in 0..STEPS {
            world.step(1.0 / 60.0)?;
            for event in world.events().to_vec() {
                if let Event::Entered { sensor: coin, .. } = event {
                    world.remove(coin);
                    letters.retain(|&(body, _)| body != coin);
                }
            }
        }
        Ok(())
    }

    fn coins_left(&self) -> usize {
        self.letters.iter().filter(|(_, letter)| *letter == 'o').count()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let centers: Vec<_> = cells().map(|(center, _)| center).collect();
        let mut screen = vec![' '; centers.len()];
        for (cell, body) in self.world.query().with_sensors().overlap_points(&centers) {
            screen[cell] = self.letters.iter().find(|it| it.0 == body).map_or('?', |it| it.1);
        }
        // A body with round corners can lie between the centers.
        if let Some(Vec2 { x, y }) = self.world.state(self.player).map(|state| state.center) {
            screen[(-y).round() as usize * LEVEL[0].len() + x.round() as usize] = '@';
        }
        screen.chunks(LEVEL[0].len()).try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))?;
        match self.coins_left() {
            0 => write!(f, "You have them all."),
            left => write!(
                f,
                "{left} to go. Type keys and Enter: a and d walk, w jumps, f fires, and any other waits."
            ),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new()?;
    println!("{game}");
    for line in io::stdin().lines() {
        line?.chars().try_for_each(|key| game.press(key))?;
        println!("{game}");
        if game.coins_left() == 0 {
            break;
        }
    }
    Ok(())
}

#[test]
fn the_game_can_be_won() {
    let mut game = Game::new().unwrap();
    "ddddd..wdddddddddddd.w.dddd".chars().for_each(|key| game.press(key).unwrap());
    assert_eq!(game.coins_left(), 0, "\n{game}");
}
