//! Every shader is valid with no optional feature, and can be translated for each system's graphics.

use eframe::wgpu::naga::back::{glsl, hlsl, msl};
use eframe::wgpu::naga::{Module, ShaderStage, front, valid};

fn validated() -> (Module, valid::ModuleInfo) {
    let source = super::pipelines::source();
    let module = front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    let info = validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    assert_eq!(module.entry_points.len(), source.matches("@vertex").count() + source.matches("@fragment").count());
    (module, info)
}

#[test]
fn every_shader_translates_to_webgl2() {
    let (module, info) = validated();
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    for entry in &module.entry_points {
        let pipeline =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())
            .and_then(|mut writer| writer.write())
            .unwrap_or_else(|error| panic!("{}: {error}", entry.name));
        assert!(text.starts_with("#version 300 es"), "{}", entry.name);
    }
}

#[test]
fn every_shader_translates_to_metal() {
    let (module, info) = validated();
    let options = msl::Options { lang_version: (2, 4), ..Default::default() };
    let (text, translation) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert_eq!(translation.entry_point_names.len(), module.entry_points.len());
    for (entry, name) in module.entry_points.iter().zip(translation.entry_point_names) {
        let name = name.unwrap_or_else(|error| panic!("{}: {error}", entry.name));
        let stage = if entry.stage == ShaderStage::Vertex { "vertex " } else { "fragment " };
        assert!(text.lines().any(|line| line.contains(stage) && line.contains(&format!(" {name}("))), "{name}");
    }
}

/// Shader model 5.1 is that of the compiler which comes with Windows.
#[test]
fn every_shader_translates_to_direct3d() {
    let (module, info) = validated();
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let mut text = String::new();
    let translation = hlsl::Writer::new(&mut text, &options, &Default::default()).write(&module, &info, None).unwrap();
    assert_eq!(translation.entry_point_names.len(), module.entry_points.len());
    for (entry, name) in module.entry_points.iter().zip(translation.entry_point_names) {
        let name = name.unwrap_or_else(|error| panic!("{}: {error}", entry.name));
        assert!(text.contains(&format!(" {name}(")), "{name}");
    }
}
