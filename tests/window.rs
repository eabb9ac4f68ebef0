//! Drives one program's window. Things are found by the names in its `--probe` report, and every
//! wait is for a state, since a software renderer's frames take as long as they take.

use std::{
    ffi::OsStr,
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use common::{document::Document, id::Id, store};
use serde_json::Value;
use tempfile::TempDir;

/// Only a program that is stuck takes this long over anything.
const PATIENCE: Duration = Duration::from_secs(120);

pub type Point = [f64; 2];

/// The folder of the programs. `cargo test` alone does not build another package's binaries.
static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--workspace", "--bins", "--quiet"])
        .args((!cfg!(debug_assertions)).then_some("--release"));
    assert!(build.status().unwrap().success());
    std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .into()
});

/// A screen and an empty home folder. Tests take turns, as one window can use every core.
pub struct Desktop {
    pub home: TempDir,
    display: String,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Desktop {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = Running(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("these tests need Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            home: tempfile::tempdir().unwrap(),
            display: format!(":{number}"),
            _server: server,
            _turn: turn,
        }
    }

    /// Writes a file in the home folder.
    pub fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home.path().join(name);
        store::replace(&path, text.as_bytes()).unwrap();
        path
    }

    pub fn studio(&self, file: Option<&Path>) -> Window<'_> {
        self.open("studio", "1280x720", file)
    }

    pub fn game(&self, file: &Path) -> Window<'_> {
        self.open("game", "320x200", Some(file))
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(PROGRAMS.join(program));
        command
            .env("DISPLAY", &self.display)
            .env("FALCON_HOME", self.home.path())
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_RUNTIME_DIR", self.home.path())
            .env("RUST_LOG", "error,rfd=off");
        // With no portal and no zenity to find, the studio's own file picker is used on any machine.
        command
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("PATH", "");
        command
    }

    pub fn open(
        &self,
        program: &str,
        size: &str,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Window<'_> {
        let probe = self.home.path().join(format!("{}.json", Id::random()));
        let child = self
            .command(program)
            .args(arguments)
            .args(["--size", size, "--probe"])
            .arg(&probe)
            .spawn()
            .unwrap();
        let mut window = Window {
            desktop: self,
            program: Running(child),
            probe,
        };
        window.wait("its first picture", |report| report["drawn"] == true);
        // There is no window manager to place it or give it the keyboard.
        window.xdotool(&[
            "search",
            "--name",
            "Gold Falcon",
            "windowmove",
            "0",
            "0",
            "windowfocus",
            "--sync",
        ]);
        window
    }
}

/// Dropping it kills the program, as a crash would.
pub struct Window<'a> {
    desktop: &'a Desktop,
    program: Running,
    probe: PathBuf,
}

pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(
                Instant::now() < deadline,
                "waited in vain for {what}: {seen}"
            ),
        }
        sleep(Duration::from_millis(10));
    }
}

pub fn read<D: Document>(path: &Path) -> D {
    store::open(path).unwrap().0
}

impl Window<'_> {
    pub fn wait(&mut self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || {
            let mut report: Value =
                serde_json::from_slice(&fs::read(&self.probe).unwrap_or_default())
                    .unwrap_or_default();
            if !report.is_null() && is_so(&report) {
                return Ok(report);
            }
            assert_eq!(
                self.program.0.try_wait().unwrap(),
                None,
                "it ended before {what}"
            );
            report.as_object_mut().map(|report| report.remove("rects"));
            Err(report.to_string())
        })
    }

    pub fn report(&mut self) -> Value {
        self.wait("a report", |_| true)
    }

    pub fn wait_for_exit(mut self) -> Option<i32> {
        eventually("it to end", || {
            self.program.0.try_wait().unwrap().ok_or_else(String::new)
        })
        .code()
    }

    /// Sends input, and does not wait for it to have any effect.
    pub fn xdotool(&self, arguments: &[&str]) {
        let sent = Command::new("xdotool")
            .env("DISPLAY", &self.desktop.display)
            .args(arguments)
            .status();
        assert!(
            sent.expect("these tests need xdotool").success(),
            "xdotool {arguments:?}"
        );
    }

    /// Waits until the studio has had some input, and has finished what that began.
    fn settle(&mut self, what: &str, has_arrived: impl Fn(&Value) -> bool) {
        let frame = self.wait(what, has_arrived)["frame"].as_u64().unwrap();
        self.wait("a quiet frame", |report| {
            report["idle"] == true || report["frame"].as_u64().unwrap() > frame + 3
        });
    }

    /// Sends input that makes `count` presses and releases of keys and buttons.
    fn send(&mut self, arguments: &[&str], count: u64) {
        let before = self.report()["inputs"].as_u64().unwrap();
        self.xdotool(arguments);
        self.settle(&arguments.join(" "), |report| {
            report["inputs"].as_u64().unwrap() >= before + count
        });
    }

    /// Left, top, right and bottom.
    pub fn rect(&mut self, name: &str) -> [f64; 4] {
        let report = self.wait(name, |report| !report["rects"][name].is_null());
        serde_json::from_value(report["rects"][name].clone()).unwrap()
    }

    /// A point of a named rectangle, by shares of its width and height.
    pub fn within(&mut self, name: &str, [across, down]: Point) -> Point {
        let [left, top, right, bottom] = self.rect(name);
        [left + (right - left) * across, top + (bottom - top) * down]
    }

    pub fn at(&mut self, name: &str) -> Point {
        self.within(name, [0.5, 0.5])
    }

    pub fn point(&mut self, point: Point) {
        let [x, y] = point.map(f64::round);
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        let is_near = |seen: &Value, wanted: f64| {
            seen.as_f64()
                .is_some_and(|seen| (seen - wanted).abs() < 0.6)
        };
        self.settle("the pointer", |report| {
            is_near(&report["pointer"][0], x) && is_near(&report["pointer"][1], y)
        });
    }

    pub fn click_at(&mut self, point: Point) {
        self.point(point);
        self.send(&["click", "1"], 2);
    }

    pub fn click(&mut self, name: &str) {
        let point = self.at(name);
        self.click_at(point);
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.point(from);
        self.send(&["mousedown", "1"], 1);
        self.point([0, 1].map(|axis| from[axis].midpoint(to[axis])));
        self.point(to);
        self.send(&["mouseup", "1"], 1);
    }

    pub fn drag_between(&mut self, from: &str, to: &str) {
        let (from, to) = (self.at(from), self.at(to));
        self.drag(from, to);
    }

    /// A key as xdotool names it, such as `ctrl+s`.
    pub fn press(&mut self, key: &str) {
        self.send(&["key", key], 2);
    }

    /// Types a line and presses Enter.
    pub fn enter(&mut self, line: &str) {
        self.send(&["type", "--", line], 2 * line.len() as u64);
        self.press("Return");
    }

    /// Types a value into the property with this key.
    pub fn set(&mut self, key: &str, value: &str) {
        self.click(&format!("field:{key}"));
        self.enter(value);
    }

    pub fn selection(&mut self) -> Vec<Id> {
        serde_json::from_value(self.report()["selection"].clone()).unwrap()
    }
}
