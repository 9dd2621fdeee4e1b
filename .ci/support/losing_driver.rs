//! A Vulkan driver for `.ci/checks/window`. It is Mesa's software one, except that it answers "device lost" to all work
//! while the file that `LOSE_DEVICE_WHILE` names is there.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::path::Path;
use std::sync::OnceLock;

const DEVICE_LOST: i32 = -4;
const BIND_NOW: c_int = 2;

type Pointer = *const c_void;
type Lookup = unsafe extern "C" fn(Pointer, *const c_char) -> Pointer;
type Submit = unsafe extern "C" fn(Pointer, u32, Pointer, u64) -> i32;
type Negotiate = unsafe extern "C" fn(*mut u32) -> i32;

static DEVICE_LOOKUP: OnceLock<Lookup> = OnceLock::new();
static SUBMIT: OnceLock<Submit> = OnceLock::new();

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

fn of_mesa(name: &CStr) -> Pointer {
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), BIND_NOW), name.as_ptr()) }
}

/// Gives this file's function in place of Mesa's, where it has one.
unsafe fn replaced(name: *const c_char, original: Pointer) -> Pointer {
    match unsafe { CStr::from_ptr(name) }.to_bytes() {
        b"vkGetDeviceProcAddr" if !original.is_null() => {
            DEVICE_LOOKUP.get_or_init(|| unsafe { transmute(original) });
            device_lookup as Pointer
        }
        b"vkQueueSubmit" if !original.is_null() => {
            SUBMIT.get_or_init(|| unsafe { transmute(original) });
            submit as Pointer
        }
        _ => original,
    }
}

unsafe extern "C" fn device_lookup(device: Pointer, name: *const c_char) -> Pointer {
    unsafe { replaced(name, DEVICE_LOOKUP.wait()(device, name)) }
}

unsafe extern "C" fn submit(queue: Pointer, count: u32, work: Pointer, fence: u64) -> i32 {
    let is_lost = std::env::var_os("LOSE_DEVICE_WHILE").is_some_and(|file| Path::new(&file).exists());
    if is_lost { DEVICE_LOST } else { unsafe { SUBMIT.wait()(queue, count, work, fence) } }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: Pointer, name: *const c_char) -> Pointer {
    unsafe { replaced(name, transmute::<_, Lookup>(of_mesa(c"vk_icdGetInstanceProcAddr"))(instance, name)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: *mut u32) -> i32 {
    unsafe { transmute::<_, Negotiate>(of_mesa(c"vk_icdNegotiateLoaderICDInterfaceVersion"))(version) }
}
