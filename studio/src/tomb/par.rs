//! The bot's go at the tomb as it stands, played on another thread so that it delays nothing.

use std::sync::{Arc, mpsc};

use common::{
    number::clock,
    tomb::{Tomb, solver::Interest},
};
use shapes::tomb::Built;
use sim::{Input, World, bot};

pub struct Par {
    /// The bot stops once this is dropped.
    _interest: Interest,
    news: mpsc::Receiver<Go>,
    go: Option<Go>,
}

pub struct Go {
    pub words: String,
    pub inputs: Vec<Input>,
}

impl Par {
    pub fn of(ctx: &egui::Context, tomb: Tomb, built: Arc<Built>) -> Self {
        let (interest, (sender, news), ctx) = (Interest::default(), mpsc::channel(), ctx.clone());
        interest.spawn(move || {
            let played = bot::play(World::in_tomb(built));
            let clean = played
                .world
                .run()
                .filter(|run| run.is_finished && run.deaths == 0);
            let words = match (clean, played.outran_apophis()) {
                (Some(run), None) => format!("Par {}", clock(run.ticks)),
                (Some(run), Some(_)) => format!("Par {}, ahead of Apophis", clock(run.ticks)),
                (None, _) => format!("The bot: {}", played.summary(&tomb)),
            };
            _ = sender.send(Go {
                words,
                inputs: played.inputs,
            });
            ctx.request_repaint();
        });
        Self {
            _interest: interest,
            news,
            go: None,
        }
    }

    /// None while it is still playing.
    pub fn go(&self) -> Option<&Go> {
        self.go.as_ref()
    }

    pub fn follow(&mut self) {
        self.go = self.go.take().or_else(|| self.news.try_recv().ok());
    }
}
