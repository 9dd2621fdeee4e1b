//! The browser's entry point, which `web/site/load.js` calls.

use std::any::Any;

use eframe::egui::accesskit::{Node, Role};
use eframe::egui::{
    Context, Event, FullOutput, OutputCommand, PointerButton, RawInput, TouchPhase, Ui, ViewportCommand, Visuals,
};
use eframe::{App as _, AppCreator, Frame, WebOptions, WebRunner};
use serde_json::{Value, json};
use terra_world::{Difficulty, Scenario};
use wasm_bindgen::prelude::*;

use crate::app::{App, SharedApp};
use crate::launch::Launch;
use crate::platform::{Platform, graphics, host};
use crate::script;

/// Terra, running on a canvas.
#[wasm_bindgen]
pub struct Terra {
    runner: WebRunner,
    /// The runner gives nothing out after a panic, and a lost WebGL context can cause one.
    app: SharedApp,
}

#[wasm_bindgen]
impl Terra {
    /// Takes over a canvas. `has_lost_graphics` says that the page has reloaded itself for that reason.
    pub async fn start(
        #[wasm_bindgen(unchecked_param_type = "HTMLCanvasElement")] canvas: JsValue,
        has_lost_graphics: bool,
    ) -> Result<Self, JsValue> {
        std::panic::set_hook(Box::new(|panic| host::crashed(&panic.to_string())));
        let options = WebOptions { wgpu_options: graphics(), ..WebOptions::default() };
        let create: AppCreator<'_> = Box::new(move |creation| {
            let platform = Platform::new();
            if has_lost_graphics {
                platform.report_lost_graphics();
            }
            let app = SharedApp::new(App::new(creation, platform, Launch::default(), None));
            Ok(Box::new(Page { app, ctx: creation.egui_ctx.clone(), widgets: Vec::new(), is_pressed: false }))
        });
        let runner = WebRunner::new();
        runner.start(canvas.dyn_into()?, options, create).await?;
        let app = runner.app_mut::<Page>().ok_or("it has stopped on an error")?.app.clone();
        Ok(Self { runner, app })
    }

    /// Writes the autosave and the settings now: a page that is hidden may never run again.
    pub fn save(&self) {
        self.app.clone().on_exit();
    }

    /// Whether leaving the page would lose something.
    #[wasm_bindgen(js_name = hasUnsavedWork)]
    pub fn has_unsaved_work(&self) -> bool {
        self.app.intact().is_some_and(|app| app.has_unsaved_work())
    }

    /// The named widgets of the last frame as JSON, so that a script can find them on the canvas. They are collected
    /// only from the first call on.
    pub fn widgets(&self) -> String {
        let Some(page) = self.runner.app_mut::<Page>() else { return "[]".into() };
        page.ctx.enable_accesskit();
        page.ctx.request_repaint();
        let zoom = f64::from(page.ctx.zoom_factor());
        page.widgets.iter().filter_map(|widget| describe(widget, zoom)).collect::<Value>().to_string()
    }

    /// The hash that `terra sim --game GAME --seed SEED --script FILE` ends with. The game on the canvas is not touched.
    pub fn replay(&self, game: &str, seed: u64, script: &str) -> Result<String, JsError> {
        let steps = script::parse(script.as_bytes()).map_err(|error| JsError::new(&format!("{error:#}")))?;
        let mut steps = steps.iter().peekable();
        let game = game.parse().map_err(|why: String| JsError::new(&why))?;
        let mut world = Scenario::default().level().under(game).start(seed, Difficulty::default())?;
        while world.outcome().is_none() {
            while let Some(step) = steps.next_if(|step| step.tick == world.now()) {
                let _ = world.apply(&step.command);
            }
            world.tick();
            world.take_events();
        }
        Ok(format!("{:016x}", world.hash()))
    }
}

/// A widget's name, its middle and its size, in the page's pixels.
fn describe(widget: &Node, zoom: f64) -> Option<Value> {
    let unnamed = match widget.role() {
        Role::ScrollView => Some("Scroll view"),
        Role::ScrollBar => Some("Scroll bar"),
        _ => None,
    };
    let (name, bounds) = (widget.label().or(widget.value()).or(unnamed)?, widget.bounds()?);
    let (x, y) = (zoom * bounds.x0.midpoint(bounds.x1), zoom * bounds.y0.midpoint(bounds.y1));
    let (width, height) = (zoom * bounds.width(), zoom * bounds.height());
    let clickable = !matches!(widget.role(), Role::Label | Role::TextRun) && !widget.is_disabled();
    Some(json!({ "name": name, "x": x, "y": y, "width": width, "height": height, "clickable": clickable }))
}

/// The window, with what eframe leaves out in a browser.
struct Page {
    app: SharedApp,
    ctx: Context,
    widgets: Vec<Node>,
    is_pressed: bool,
}

impl Page {
    /// A finger is reported both as a pointer and as a touch, and a second press would undo what the first drew.
    fn is_news(&mut self, event: &Event) -> bool {
        let was_pressed = self.is_pressed;
        match *event {
            Event::PointerButton { button: PointerButton::Primary, pressed, .. } => {
                self.is_pressed = pressed;
                return !(pressed && was_pressed);
            }
            Event::PointerGone | Event::WindowFocused(false) | Event::Touch { phase: TouchPhase::Cancel, .. } => {
                self.is_pressed = false;
            }
            _ => {}
        }
        true
    }
}

impl eframe::App for Page {
    fn logic(&mut self, ctx: &Context, frame: &mut Frame) {
        self.app.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        self.app.ui(ui, frame);
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        self.app.clear_color(visuals)
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.retain(|event| self.is_news(event));
        input.viewports.entry(input.viewport_id).or_default().fullscreen = Some(host::is_full_screen());
        self.app.raw_input_hook(ctx, input);
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        self.app.output_hook(ctx, output);
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            if let ViewportCommand::Fullscreen(wanted) = command {
                host::set_full_screen(*wanted);
            }
        }
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                host::copy_without_clipboard_api(text);
            }
        }
        if let Some(update) = output.platform_output.accesskit_update.take() {
            self.widgets = update.nodes.into_iter().map(|(_, widget)| widget).collect();
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}
