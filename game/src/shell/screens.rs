//! What the shell draws, and tells the probe.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use notebook::loading;
use serde_json::json;
use widgets::thumb::{self, Device};

use super::{Destination, Mode, Shell};
use crate::{
    Playing,
    controls::hands::{self, Hands},
    hud::Offers,
    window::Probe,
};

pub fn whole_ui(ctx: &egui::Context, name: &str) -> egui::Ui {
    let whole = egui::UiBuilder::new().max_rect(ctx.viewport_rect());
    egui::Ui::new(ctx.clone(), egui::Id::new(name), whole)
}

pub fn begin(
    mut contexts: EguiContexts,
    mut shell: ResMut<Shell>,
    mut hands: ResMut<Hands>,
    mut is_installed: Local<bool>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *is_installed, true) {
        thumb::install(ctx);
        return Ok(());
    }
    shell.is_fitted = thumb::fit(ctx) || shell.is_fitted;
    shell.is_upright =
        hands.pad.device == Device::Touch && ctx.viewport_rect().aspect_ratio() < 1.0;
    thumb::begin(ctx, hands::take(&mut hands.pad));
    Ok(())
}

pub fn play_ui(
    mut contexts: EguiContexts,
    shell: Res<Shell>,
    playing: Option<ResMut<Playing>>,
) -> Result {
    let (ctx, Some(mut playing)) = (contexts.ctx_mut()?, playing) else {
        return Ok(());
    };
    playing.offer(Offers {
        notebook: true,
        news: shell.notebook.has_news(),
        editor: shell.mode == Mode::Trying,
        ..default()
    });
    if !playing.is_covered {
        playing.screen_ui(&mut whole_ui(ctx, "hud"), thumb::safe(ctx));
    }
    Ok(())
}

pub fn exchange_ui(
    mut contexts: EguiContexts,
    mut shell: ResMut<Shell>,
    playing: Option<Res<Playing>>,
    mut go: MessageWriter<Destination>,
) -> Result {
    if shell.is_covered() {
        return Ok(());
    }
    let is_between_runs = playing.is_some_and(|playing| playing.is_between_runs());
    shell.exchange.offer_new_build(is_between_runs);
    go.write_batch(
        shell
            .exchange
            .ui(&whole_ui(contexts.ctx_mut()?, "exchange")),
    );
    if std::mem::take(&mut shell.exchange.has_received) {
        shell.notebook.sync();
    }
    Ok(())
}

pub fn over_ui(mut contexts: EguiContexts, mut shell: ResMut<Shell>) -> Result {
    let ctx = contexts.ctx_mut()?;
    let ui = whole_ui(ctx, "shell");
    if let Some((heading, words)) = shell.notices.first() {
        let notice = thumb::sheet(&ui, "notice", heading, 960.0, |ui| {
            thumb::scroll(ui, "notice", |ui| thumb::label(ui, words));
        });
        if notice.is_dismissed {
            shell.notices.remove(0);
        }
    }
    if let Some(page) = &shell.loading {
        page.paint(ctx, shell.notebook.preferences().reduced_motion);
    }
    if shell.is_upright {
        loading::ask_to_turn(ctx);
    }
    Ok(())
}

pub fn report(
    mut contexts: EguiContexts,
    shell: Res<Shell>,
    hands: Res<Hands>,
    mut probe: ResMut<Probe>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let word = |of: &dyn std::fmt::Debug| json!(format!("{of:?}").to_lowercase());
    let fields = [
        ("rects", crate::window::rects(ctx)),
        ("marked", json!(thumb::marked(ctx))),
        ("device", word(&hands.pad.device)),
        ("mode", word(&shell.mode)),
        ("place", json!(shell.here.0)),
        ("loading", json!(shell.loading.is_some())),
        ("notebook", json!(shell.notebook.tab())),
        (
            "exchange",
            json!(shell.exchange.is_open().then(|| shell.exchange.message())),
        ),
        ("upright", json!(shell.is_upright)),
        ("notice", json!(shell.notices.first())),
    ];
    probe.extend(fields.map(|(key, value)| (key.to_owned(), value)));
    Ok(())
}
