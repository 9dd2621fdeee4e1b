//! Drops meshes that have vertices but no triangle, such as a line of one point: the renderer panics on them.

use eframe::egui::{Context, FullOutput, Plugin, Shape};

pub struct MeshFilter;

impl Plugin for MeshFilter {
    fn debug_name(&self) -> &'static str {
        "mesh filter"
    }

    fn output_hook(&mut self, _ctx: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| drop_bare_meshes(&mut clipped.shape));
    }
}

fn drop_bare_meshes(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(drop_bare_meshes),
        Shape::Mesh(mesh) if mesh.indices.is_empty() => *shape = Shape::Noop,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Color32, Mesh, RawInput, pos2};

    use super::*;

    #[test]
    fn a_mesh_without_triangles_does_not_reach_the_renderer() {
        let primitives = |ctx: Context| {
            let mut mesh = Mesh::default();
            mesh.colored_vertex(pos2(5.0, 5.0), Color32::RED);
            let mut output = ctx.run_ui(RawInput::default(), |ui| {
                ui.painter().add(Shape::Vec(vec![mesh.clone().into()]));
            });
            output.textures_delta.clear();
            ctx.tessellate(output.shapes, 1.0).len()
        };
        let filtered = Context::default();
        filtered.add_plugin(MeshFilter);
        assert_eq!((primitives(Context::default()), primitives(filtered)), (1, 0));
    }
}
