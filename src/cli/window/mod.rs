//! `terra [FILE]`: opens the window.

#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod recovery;

use std::path::PathBuf;

use anyhow::Result;

use crate::launch::Launch;

const WITHOUT_A_WINDOW: &str = "`terra sim`, `terra map` and `terra life` need no window: see `terra --help`";

#[derive(clap::Args)]
pub struct Args {
    /// A save, a picture (opens in Sandbox), a Life pattern (opens in the Lab) or a shared link
    file: Option<PathBuf>,
    #[command(flatten)]
    launch: Launch,
}

#[cfg(not(feature = "window"))]
pub fn run(Args { file: _file, launch: _launch }: Args) -> Result<()> {
    anyhow::bail!("this build of Terra has no window and uses no display. {WITHOUT_A_WINDOW}")
}

#[cfg(feature = "window")]
pub fn run(Args { file, launch }: Args) -> Result<()> {
    use anyhow::ensure;

    use super::failure::WrongCall;
    use crate::platform::{File, Link, Platform};

    let link = file.as_deref().and_then(|text| text.to_str()).filter(|text| Link::is_one(text));
    let path = file.as_deref().filter(|_| link.is_none());
    if let Some(word) = path.filter(|path| !path.exists()).and_then(|path| path.to_str()) {
        let is_bare = word.chars().all(char::is_alphabetic);
        ensure!(!is_bare, WrongCall(format!("there is no command or file called {word}; see `terra --help`")));
    }
    let file = path.map(File::read).transpose()?;
    ensure!(desktop::has_display(), "there is no display to open a window on. {WITHOUT_A_WINDOW}");
    desktop::close_own_console();
    let platform = Platform::new();
    if let Some(address) = link {
        platform.open_link(address);
    }
    open(platform, launch, file).inspect_err(desktop::show_error)
}

#[cfg(feature = "window")]
fn open(platform: crate::platform::Platform, launch: Launch, file: Option<crate::platform::File>) -> Result<()> {
    use eframe::egui::ViewportBuilder;

    use crate::app::{self, App, SharedApp};

    const FIRST_SIZE: [f32; 2] = [1280.0, 720.0];

    let viewport = ViewportBuilder::default()
        .with_app_id("terra")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../../packaging/terra.png"))?)
        .with_inner_size(FIRST_SIZE)
        .with_min_inner_size(app::SMALLEST_LAYOUT / 2.0);
    let wgpu_options = crate::platform::graphics();
    let options = eframe::NativeOptions { viewport, centered: true, wgpu_options, ..Default::default() };
    recovery::prepare(&platform);
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let app = App::new(creation, platform, launch, file);
        super::interrupt::on_signal(app.closer(&creation.egui_ctx));
        let app = SharedApp::new(app);
        recovery::watch(creation, app.downgrade());
        Ok(Box::new(app))
    });
    eframe::run_native("Terra", options, create)
        .map_err(|error| anyhow::anyhow!("cannot open a window on this display: {error}. {WITHOUT_A_WINDOW}"))
}
