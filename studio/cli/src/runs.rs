//! `falcon autoplay` and `falcon verify`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use common::{
    document::Document,
    number::{clock, counted},
    store,
    tomb::{Tomb, View},
};
use shapes::tomb::Built;
use sim::{World, bot, replay::Replay};

use crate::{Outcome, files, tombs::refused};

#[derive(clap::Args)]
pub struct Outing {
    /// Tomb files, or folders to search
    #[arg(required = true)]
    tombs: Vec<PathBuf>,
    /// From the side, which needs a tomb down an axis, or walked through
    #[arg(long, value_name = "side|3d")]
    view: View,
    /// A folder to write each finished run to, which is made if need be
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

pub fn autoplay(outing: &Outing, out: &mut impl Write) -> io::Result<Outcome> {
    files::visit(&outing.tombs, &[Tomb::ENDING], |path| {
        let tomb = match store::open::<Tomb>(path) {
            Ok((tomb, _)) => tomb,
            Err(error) => return refused(error),
        };
        let name = path.display();
        let built = match Built::of(&tomb, outing.view) {
            Ok(built) => Arc::new(built),
            Err(cause) => {
                return writeln!(out, "{name}: cannot be built: {cause}")
                    .map(|()| Outcome::Finding);
            }
        };
        let played = bot::play(World::in_tomb(built));
        writeln!(out, "{name}: {}", played.summary(&tomb))?;
        let finished = Replay::of(tomb, &played.world, played.inputs, None)
            .filter(|_| played.gave_up.is_none());
        match (finished, &outing.record) {
            (None, _) => Ok(Outcome::Finding),
            (Some(replay), Some(folder)) => {
                record(&replay, path, folder).map_or_else(refused, |()| Ok(Outcome::Well))
            }
            (Some(_), None) => Ok(Outcome::Well),
        }
    })
}

/// It is named after its tomb and view, and takes the place of an earlier run of the bot's.
fn record(replay: &Replay, tomb: &Path, folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    std::fs::create_dir_all(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    let name = tomb.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(Tomb::ENDING).unwrap_or(&name);
    let path = folder.join(format!(
        "{stem}-bot-{}{}",
        replay.view.word(),
        Replay::ENDING
    ));
    Ok(store::replace(&path, replay.write().as_bytes())?)
}

pub fn verify(paths: &[PathBuf], out: &mut impl Write) -> io::Result<Outcome> {
    files::visit(paths, &[Replay::ENDING], |path| {
        let replay = match Replay::open(path) {
            Ok(replay) => replay,
            Err(error) => return refused(error),
        };
        let (verdict, outcome) = match replay.verify() {
            Ok(hash) => {
                let deaths = counted(replay.deaths as usize, "death");
                (
                    format!(
                        "true: {} ticks ({}), {deaths}, hash {hash:016x}",
                        replay.ticks,
                        clock(replay.ticks)
                    ),
                    Outcome::Well,
                )
            }
            Err(falsehood) => (format!("not verified: {falsehood}"), Outcome::Finding),
        };
        writeln!(out, "{}: {verdict}", path.display()).map(|()| outcome)
    })
}
