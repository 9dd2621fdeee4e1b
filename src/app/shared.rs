//! The app, held outside eframe as well, so that its work can still be stored once the renderer has failed.

use std::cell::{RefCell, RefMut};
use std::rc::{Rc, Weak};

use eframe::Frame;
use eframe::egui::{Context, FullOutput, RawInput, Ui, Visuals};

use super::App;

#[derive(Clone)]
pub struct SharedApp(Rc<RefCell<App>>);

impl SharedApp {
    pub fn new(app: App) -> Self {
        Self(Rc::new(RefCell::new(app)))
    }

    pub fn downgrade(&self) -> Weak<RefCell<App>> {
        Rc::downgrade(&self.0)
    }

    /// `None` if the app itself has panicked, which may have left its work half changed.
    pub fn intact(&self) -> Option<RefMut<'_, App>> {
        self.0.try_borrow_mut().ok()
    }
}

impl eframe::App for SharedApp {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.0.borrow_mut().raw_input_hook(ctx, input);
    }

    fn logic(&mut self, ctx: &Context, frame: &mut Frame) {
        self.0.borrow_mut().logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        self.0.borrow_mut().ui(ui, frame);
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        self.0.borrow_mut().output_hook(ctx, output);
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        self.0.borrow_mut().clear_color(visuals)
    }

    fn on_exit(&mut self) {
        if let Some(mut app) = self.intact() {
            app.on_exit();
        }
    }
}
