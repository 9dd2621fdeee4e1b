//! With `TERRA_PICTURES=FOLDER`, each screen that is checked is also photographed. That needs a graphics adapter, which
//! may be a software one. `TERRA_PICTURES_AT=390x844,844x390` takes only some of the sizes.

#[path = "../../../examples/screenshots/renderer.rs"]
mod renderer;

use std::env;
use std::path::PathBuf;

pub use self::renderer::Renderer;
use crate::support::Window;

fn folder() -> Option<PathBuf> {
    env::var_os("TERRA_PICTURES").map(PathBuf::from)
}

/// `None` unless pictures are wanted.
pub fn renderer() -> Option<Renderer> {
    folder().map(|_| Renderer::new().unwrap())
}

impl Window {
    pub(super) fn photograph(&self, screen: &str) {
        let size = self.harness.ctx.content_rect().size();
        let size = format!("{}x{}", size.x, size.y);
        let is_wanted = env::var("TERRA_PICTURES_AT").map_or(true, |sizes| sizes.contains(&size));
        if let Some((renderer, folder)) = self.renderer.as_ref().zip(folder()).filter(|_| is_wanted) {
            let file = format!("{size}-{}.png", screen.replace(|letter: char| !letter.is_alphanumeric(), "-"));
            renderer.save(&self.harness, &folder.join(file)).unwrap();
        }
    }
}
