//! A tomb as a link, and the link as a QR code for a phone's camera.

use common::{library::Library, link, tomb::Tomb};
use egui::{
    Color32, ColorImage, Label, RichText, TextEdit, TextureHandle, TextureOptions, Ui, Vec2,
};
use qrcode::{EcLevel, QrCode};
use widgets::{controls, icons, probe::Probed, theme};

/// The white margin that a reader needs, in squares.
const QUIET_ZONE: usize = 4;
/// What the rest of the dialog takes of the window's height, in points.
const WORDS_HEIGHT: f32 = 210.0;

pub struct Sending {
    tomb: Tomb,
    site: String,
    /// With its code, unless it is too long for one. None until it is drawn for `site`.
    link: Option<(String, Option<TextureHandle>)>,
    message: String,
}

impl Sending {
    pub fn of(tomb: Tomb, library: &Library) -> Self {
        Self {
            tomb,
            site: library.site(),
            link: None,
            message: String::new(),
        }
    }

    /// Some once it is closed.
    pub fn show(&mut self, ui: &mut Ui, library: &Library) -> Option<()> {
        ui.horizontal(|ui| {
            ui.label("The game's site");
            let field = TextEdit::singleline(&mut self.site)
                .hint_text("https://you.github.io/gold-falcon/")
                .desired_width(f32::INFINITY);
            if ui.add(field).probed(ui, "sending:site").changed() {
                self.link = None;
                self.message = (library.set_site(&self.site).err())
                    .map_or_else(String::new, |error| error.to_string());
            }
        });
        let (link, code) = self.link.get_or_insert_with(|| {
            let link = link::of_tomb(&self.site, &self.tomb);
            let code = picture(&link).map(|picture| {
                ui.ctx()
                    .load_texture("link", picture, TextureOptions::NEAREST)
            });
            (link, code)
        });
        let is_an_address = ["https://", "http://"]
            .iter()
            .any(|scheme| self.site.trim().to_lowercase().starts_with(scheme));
        match code {
            Some(code) if is_an_address => {
                let room =
                    (ui.ctx().content_rect().height() - WORDS_HEIGHT).min(ui.available_width());
                // Whole pixels to a square, so that they are all the same size.
                let least = code.size_vec2().x / ui.pixels_per_point();
                let side = least * (room / least).floor().max(1.0);
                ui.vertical_centered(|ui| {
                    ui.image((code.id(), Vec2::splat(side)))
                        .probed(ui, "sending:code")
                });
                ui.weak("Point the phone's camera at it. The whole tomb is in the link.");
            }
            Some(_) => note_ui(
                ui,
                "Type the address of the game's site, from http on, to see the code. Without one, the link can still be pasted into the game.",
            ),
            None => note_ui(
                ui,
                "This tomb is too large for a QR code. Send the link or the file instead.",
            ),
        }
        if !self.message.is_empty() {
            ui.label(&self.message);
        }
        if controls::dialog_buttons(ui, &["Copy the link", "Close"])? == "Close" {
            return Some(());
        }
        ui.ctx().copy_text(link.clone());
        self.message = "Copied.".into();
        None
    }
}

fn note_ui(ui: &mut Ui, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icons::QR_CODE).font(theme::icon()).weak());
        ui.add(Label::new(text).wrap());
    });
}

fn picture(link: &str) -> Option<ColorImage> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let (width, side) = (code.width(), code.width() + 2 * QUIET_ZONE);
    let mut picture = ColorImage::filled([side; 2], Color32::WHITE);
    for (at, square) in code.into_colors().into_iter().enumerate() {
        picture[(QUIET_ZONE + at % width, QUIET_ZONE + at / width)] =
            square.select(Color32::BLACK, Color32::WHITE);
    }
    Some(picture)
}
