//! Sound in a browser: the page asks for samples a little ahead of the ear, from the first click on.

use wasm_bindgen::closure::Closure;

use super::host;
use crate::platform::speaker::Feed;

pub(in crate::platform) fn play(mut feed: Feed) {
    let render = Closure::<dyn FnMut(u32, usize, bool) -> Vec<f32>>::new(move |rate, length, was_stopped| {
        if was_stopped {
            feed.skip_backlog();
        }
        if feed.is_silent() {
            return Vec::new();
        }
        let mut frames = vec![[0.0; 2]; length];
        feed.render(rate, &mut frames);
        frames.into_flattened()
    });
    host::play_sound(render.into_js_value());
}
