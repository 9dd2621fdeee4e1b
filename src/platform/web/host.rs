//! What the page does for the program: the functions of `web/site/host.js`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    pub fn later(work: JsValue);

    #[wasm_bindgen(catch, js_name = loadBlob)]
    pub fn load_blob(key: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(catch, js_name = saveBlob)]
    pub fn save_blob(key: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = moveBlob)]
    pub fn move_blob(key: &str, new_key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = hasBlob)]
    pub fn has_blob(key: &str) -> bool;
    #[wasm_bindgen(js_name = removeBlob)]
    pub fn remove_blob(key: &str);
    /// `done` gets nothing, or the reason why the draft is not stored.
    #[wasm_bindgen(js_name = addDraft)]
    pub fn add_draft(key: &str, bytes: &[u8], replaced: Vec<String>, done: JsValue);
    #[wasm_bindgen(js_name = draftNames)]
    pub fn draft_names() -> Vec<String>;
    #[wasm_bindgen(js_name = firstLine)]
    pub fn first_line(key: &str, most_bytes: usize) -> Vec<u8>;

    /// Every file that is picked, dropped or pasted goes to `opened`, or the reason why not to `failed`.
    #[wasm_bindgen(js_name = watchFiles)]
    pub fn watch_files(opened: JsValue, failed: JsValue);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(accept: &str);
    #[wasm_bindgen(catch)]
    pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;

    pub fn site() -> String;
    #[wasm_bindgen(js_name = watchLinks)]
    pub fn watch_links(open: JsValue);

    /// `render` takes the sample rate, a number of frames and whether the output had stopped. It gives the frames'
    /// samples, left and right in turn, or none for silence.
    #[wasm_bindgen(js_name = playSound)]
    pub fn play_sound(render: JsValue);

    /// Keeps the browser from acting on these shortcuts.
    #[wasm_bindgen(js_name = claimKeys)]
    pub fn claim_keys(shortcuts: Vec<String>);
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(wanted: bool);
    #[wasm_bindgen(js_name = copyWithoutClipboardApi)]
    pub fn copy_without_clipboard_api(text: &str);
    pub fn crashed(reason: &str);
}

/// `host.js` throws sentences for the user.
pub fn reason(thrown: JsValue) -> anyhow::Error {
    anyhow::anyhow!(thrown.as_string().unwrap_or_else(|| format!("{thrown:?}")))
}
