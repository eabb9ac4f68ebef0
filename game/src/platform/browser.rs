//! The game as a page in a browser. The other half is in `web/page`.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::EguiContext;
use common::store::{self, Files, StoreError};
use wasm_bindgen::prelude::*;
use widgets::thumb::{Keyboard, Words, Written};

use super::Arrival;

#[wasm_bindgen(js_namespace = falcon)]
extern "C" {
    fn flags() -> Vec<String>;
    #[wasm_bindgen(js_name = isPhone)]
    pub fn is_phone() -> bool;
    /// Takes away the page that counted the download.
    fn uncover();
    pub fn stop(why: &str);
    fn report(json: &str);

    fn read(path: &str) -> Option<Vec<u8>>;
    fn exists(path: &str) -> bool;
    fn paths() -> Vec<String>;
    fn write(path: &str, bytes: &[u8]);
    fn rename(from: &str, to: &str);
    #[wasm_bindgen(js_name = mayBeCleared)]
    pub fn may_be_cleared() -> bool;

    #[wasm_bindgen(js_name = site)]
    fn own_site() -> String;
    #[wasm_bindgen(js_name = offerFile)]
    fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask_for_file();
    #[wasm_bindgen(js_name = takeArrival)]
    fn next_arrival() -> Option<Arrived>;
    #[wasm_bindgen(js_name = askForWords)]
    fn ask_for_words(title: &str, text: &str, has_lines: bool);
    #[wasm_bindgen(js_name = isAskingForWords)]
    fn is_asking_for_words() -> bool;
    #[wasm_bindgen(js_name = takeWords)]
    fn take_words() -> Option<String>;

    #[wasm_bindgen(js_name = hasNewBuild)]
    pub fn has_new_build() -> bool;
    #[wasm_bindgen(js_name = lookForNewBuild)]
    pub fn look_for_new_build();
    #[wasm_bindgen(js_name = takeNewBuild)]
    pub fn take_new_build();
}

#[wasm_bindgen]
extern "C" {
    type Arrived;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Arrived) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Arrived) -> Vec<u8>;
}

/// A write that the browser later refuses is said by the page, and tried again.
struct IndexedDb;

fn key(path: &Path) -> String {
    path.to_string_lossy().into()
}

impl Files for IndexedDb {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = read(&key(path)).ok_or(io::ErrorKind::NotFound)?;
        bytes.truncate(most);
        Ok(bytes)
    }

    fn exists(&self, path: &Path) -> bool {
        exists(&key(path))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write(&key(path), bytes);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if !self.exists(from) {
            return Err(io::ErrorKind::NotFound.into());
        }
        rename(&key(from), &key(to));
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let all = paths().into_iter().map(PathBuf::from);
        all.filter(|path| path.parent() == Some(folder)).collect()
    }
}

pub fn home() -> PathBuf {
    store::mount(&IndexedDb);
    "library".into()
}

pub fn arguments<Args: clap::Parser>() -> Args {
    let words = ["game".into()].into_iter().chain(flags());
    Args::try_parse_from(words).unwrap_or_else(|error| {
        wasm_bindgen::throw_str(error.to_string().lines().next().unwrap_or_default())
    })
}

pub fn adapt(app: &mut App, window: &mut WindowPlugin) {
    if let Some(window) = &mut window.primary_window {
        (window.canvas, window.fit_canvas_to_parent) = (Some("#game".into()), true);
    }
    let lend_keyboard = |mut contexts: Query<&mut EguiContext, Added<EguiContext>>| {
        for mut context in &mut contexts {
            Keyboard(type_words).lend(context.get_mut());
        }
    };
    app.add_systems(PostStartup, || uncover())
        .add_systems(Update, lend_keyboard);
}

/// In a field of the page, since only that brings up a phone's keyboard and its Paste.
fn type_words(words: &mut Words) -> Option<Written> {
    if !std::mem::replace(&mut words.is_asked, true) {
        ask_for_words(&words.title, &words.text, words.has_lines);
    }
    (!is_asking_for_words()).then(|| take_words().map_or(Written::Cancelled, Written::Done))
}

pub fn site() -> Option<String> {
    Some(own_site())
}

pub fn offer_file(_home: &Path, name: &str, text: &str) -> Result<String, StoreError> {
    download(name, text);
    Ok(format!("{name} is with your downloads."))
}

pub fn take_arrival() -> Option<Arrival> {
    next_arrival().map(|arrived| Arrival {
        name: arrived.name(),
        bytes: Ok(arrived.bytes()),
    })
}

pub fn write_report(_: &Path, json: &str) -> io::Result<()> {
    report(json);
    Ok(())
}
