//! What Terra asks of a GPU.

use std::sync::Arc;

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup};
use eframe::wgpu;

/// Takes the GPU as it is. Left alone, eframe demands textures of 8192 pixels, which many phones lack.
pub fn graphics() -> WgpuConfiguration {
    let mut configuration = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut configuration.wgpu_setup {
        setup.device_descriptor =
            Arc::new(|adapter| wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() });
        if cfg!(target_arch = "wasm32") {
            // Every browser takes the one path that is tested.
            setup.instance_descriptor.backends = wgpu::Backends::GL;
        }
    }
    configuration
}
