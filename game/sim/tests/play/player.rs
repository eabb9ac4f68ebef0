//! Small levels, and hands on the controls.

use common::{
    id::Id,
    level::{Ground, Header, Item, Kind, Level, kind::Start},
    number::ticks,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use sim::{Input, Thing, World};

pub fn id(name: &str) -> Id {
    name.parse().unwrap()
}

pub fn item(name: &str, kind: impl Into<Kind>, at: [f32; 3]) -> Item {
    Item::new(id(name), kind).placed(at, 0.0)
}

/// Flat sand, with the start at its centre and facing north.
pub fn flat(items: impl IntoIterator<Item = Item>) -> Level {
    let header = Header {
        ground: Ground {
            dune_height: 0.0,
            ..Ground::default()
        },
        ..Header::default()
    };
    Level::new(
        header,
        [Item::new(id("start"), Start {}).placed(Vec3::ZERO, 180.0)]
            .into_iter()
            .chain(items),
    )
}

pub fn north() -> Input {
    Input::towards(Vec2::NEG_Y)
}

pub fn jumping(input: Input) -> Input {
    Input {
        jump: true,
        ..input
    }
}

pub fn ducking(input: Input) -> Input {
    Input {
        duck: true,
        ..input
    }
}

pub fn acting(input: Input) -> Input {
    Input { act: true, ..input }
}

pub fn still() -> Input {
    Input::default()
}

pub struct Player(pub World);

impl Player {
    pub fn among(items: impl IntoIterator<Item = Item>) -> Self {
        Self(World::new(&flat(items)))
    }

    pub fn at(&self) -> Vec3 {
        self.0.boy().at
    }

    pub fn block(&self) -> Vec3 {
        self.0.blocks().next().unwrap().1.at
    }

    pub fn thing(&self, name: &str) -> Thing {
        let mut things = self.0.things();
        *things.find(|(item, _)| item.id == id(name)).unwrap().1
    }

    pub fn is_standing(&self) -> bool {
        self.0.boy().is_standing()
    }

    pub fn is_on(&self, name: &str, output: &str) -> bool {
        self.0.circuit().is_on(id(name), output)
    }

    pub fn travel(&self, name: &str) -> f32 {
        self.0
            .travels()
            .find(|(found, _)| *found == id(name))
            .unwrap()
            .1
    }

    pub fn hold(&mut self, input: Input, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.0.step(input));
    }

    pub fn wait(&mut self, seconds: f32) {
        self.hold(Input::default(), seconds);
    }

    /// Says how many seconds it took.
    #[track_caller]
    pub fn until(&mut self, input: Input, is_done: impl Fn(&Self) -> bool) -> f32 {
        self.steer(|_| input, is_done)
    }

    #[track_caller]
    pub fn steer(
        &mut self,
        input: impl Fn(&Self) -> Input,
        is_done: impl Fn(&Self) -> bool,
    ) -> f32 {
        for tick in 0..ticks(60.0) {
            if is_done(self) {
                return tick as f32 * sim::TICK;
            }
            self.0.step(input(self));
        }
        panic!("it never happened; he is at {}", self.at());
    }

    /// Runs straight there, and walks the last of it.
    #[track_caller]
    pub fn go_to(&mut self, x: f32, z: f32) {
        let left = |player: &Self| Vec2::new(x, z) - player.at().xz();
        self.steer(
            |player| Input::towards(left(player)),
            |player| left(player).length() < 0.1,
        );
    }

    pub fn act(&mut self) {
        self.0.step(acting(still()));
        self.wait(0.7);
    }

    pub fn restart(&mut self) {
        self.0.step(Input {
            restart: true,
            ..Input::default()
        });
        self.wait(0.2);
    }
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!(
        (found - wanted).abs() <= within,
        "{found} is not within {within} of {wanted}"
    );
}
