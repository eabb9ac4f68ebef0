//! The studio's speed goals: every panel at once, on a large level. Each figure is a median.

use std::{hint::black_box, time::Instant};

use common::{
    document::{Document, History},
    id::Id,
    level::{Header, Item, Kind, Level, kind},
};
use egui::{Context, RawInput, Rect, Ui, UiBuilder, pos2, vec2};
use panels::{
    Desk, Requests, graph::Graph, outliner::Outliner, palette::Palette, properties::Properties,
};

/// Scenery of every kind in fifty groups, and puzzles of two levers, an And and a door.
fn level(items: usize, links: usize) -> Level {
    let id = |index: usize| Id::derived(&index.to_string());
    let scenery: Vec<Kind> = Kind::all()
        .into_iter()
        .filter(|kind| !kind.has_ports() && !kind.shapes_ground() && !kind.is_landmark())
        .skip(1)
        .collect();
    let side = (items as f32).sqrt() as usize;
    let item = |index: usize| {
        let item = match index % 4 {
            _ if index == items - 1 => Item::new(id(index), kind::Start {}),
            _ if index >= links.div_ceil(3) * 4 => {
                Item::new(id(index), scenery[index % scenery.len()].clone())
            }
            0 | 1 => Item::new(id(index), kind::Lever::default()),
            2 => Item::new(id(index), kind::And {})
                .linked(id(index - 1), "on", "in")
                .linked(id(index - 2), "on", "in"),
            _ => Item::new(id(index), kind::Door::default()).linked(id(index - 1), "on", "open"),
        };
        let along = |place: usize| (place as f32 / side as f32 - 0.5) * 700.0;
        let placed = item.placed(
            [along(index % side), 0.0, along(index / side)],
            (index * 15) as f32,
        );
        Item {
            group: format!("Area {}", index * 50 / items),
            ..placed
        }
    };
    let mut header = Header::default();
    header.ground.size = 800.0;
    Level::new(header, (0..items).map(item))
}

struct Studio {
    ctx: Context,
    desk: Desk<Level>,
    panels: (Palette, Outliner, Properties, Graph),
}

impl Studio {
    fn open(ctx: &Context, text: &str) -> Self {
        let desk = Desk::new(Level::read(text.as_bytes()).unwrap());
        let mut studio = Self {
            ctx: ctx.clone(),
            desk,
            panels: Default::default(),
        };
        studio.frame(|_, _| {});
        studio
    }

    /// Carries out `ask`, then lays out and tessellates every panel at its size in a 1920×1080 window.
    fn frame(&mut self, ask: impl FnOnce(&Level, &mut Requests<Level>)) {
        let mut requests = Requests::default();
        ask(self.desk.document(), &mut requests);
        self.desk.handle(&self.ctx, requests);
        let (desk, (palette, outliner, properties, graph)) = (&self.desk, &mut self.panels);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0))),
            ..Default::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| {
            let requests = &mut Requests::default();
            palette.show(&mut pane(ui, [0, 0, 340, 540]));
            outliner.show(&mut pane(ui, [0, 540, 340, 540]), desk, requests);
            graph.show(&mut pane(ui, [340, 700, 1200, 380]), desk, None, requests);
            properties.show(&mut pane(ui, [1540, 0, 380, 600]), desk, requests);
            panels::problems::show(&mut pane(ui, [1540, 600, 380, 240]), desk, requests);
            panels::history::show(&mut pane(ui, [1540, 840, 380, 240]), desk, requests);
        });
        output.textures_delta.clear();
        black_box(self.ctx.tessellate(output.shapes, 1.0));
    }
}

fn pane(ui: &mut Ui, place: [u16; 4]) -> Ui {
    let [x, y, width, height] = place.map(f32::from);
    ui.new_child(
        UiBuilder::new()
            .id_salt(place)
            .max_rect(Rect::from_min_size(pos2(x, y), vec2(width, height))),
    )
}

fn time(work: &str, goal: &str, runs: usize, mut job: impl FnMut()) {
    let mut once = || {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..runs).map(|_| once()).collect();
    times.sort_by(f64::total_cmp);
    println!("  {work:<50} {:8.2} ms  {goal}", times[runs / 2]);
}

fn main() {
    let ctx = Context::default();
    widgets::theme::install(&ctx);
    for (items, links) in [(100, 10), (10_000, 1_000), (100_000, 10_000)] {
        println!("A level of {items} items and {links} links");
        let goal = |goal| if items == 10_000 { goal } else { "" };
        let text = level(items, links).write();
        time(
            "Open: read, check and draw the panels",
            goal("goal 500 ms"),
            5,
            || drop(black_box(Studio::open(&ctx, &text))),
        );

        let mut studio = Studio::open(&ctx, &text);
        let door = Id::derived("3");
        studio.frame(|_, requests| requests.select([door]));
        time("One frame of all panels", goal("goal 4 ms"), 101, || {
            studio.frame(|_, _| {})
        });
        time(
            "An edit, and the frame that shows it",
            goal("goal 5 ms"),
            51,
            || {
                studio.frame(|level, requests| {
                    requests.apply(level.modify("Move", [&door], |item| item.at.x += 0.5))
                });
            },
        );
        time(
            "An undo, and the frame that shows it",
            goal("goal 5 ms"),
            51,
            || {
                studio.desk.with_history(History::undo);
                studio.frame(|_, _| {});
            },
        );
        time("Write the file's text", "", 5, || {
            drop(black_box(studio.desk.document().write()))
        });
    }
}
