//! A world alone, without panels, for pictures that no single game would give.

use eframe::egui::Ui;
use egui_kittest::Harness;
use terra::app::scene::{self, Home, Look, Scene};
use terra::app::theme;
use terra_world::{Command, TICKS_PER_SECOND, World};

use crate::studio::{FRAMES_A_SECOND, Studio};

pub struct Stage {
    pub world: World,
    pub scene: Scene,
    pub look: Look,
    pub ghost: Option<Command>,
}

impl Stage {
    pub fn open(studio: &Studio, world: World) -> Harness<'static, Self> {
        studio.builder().with_max_steps(1).build_eframe(|creation| {
            theme::install(&creation.egui_ctx);
            scene::install(creation);
            let look = Look { home: Home::Land, nights: false, ..Look::default() };
            Self { world, scene: Scene::default(), look, ghost: None }
        })
    }
}

impl eframe::App for Stage {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        (0..TICKS_PER_SECOND / FRAMES_A_SECOND).for_each(|_| self.world.tick());
        self.world.take_events().iter().for_each(|event| self.scene.notice(event));
        self.scene.show(ui, ui.max_rect(), &self.world, &self.look);
        if let Some(command) = &self.ghost {
            self.scene.ghost(ui, &self.world, command);
        }
    }
}
