//! What each key types, where the system can be asked. winit tells only as a key is pressed.

use crate::app::platform::KeyLegend;

/// What each key types, or nothing if that cannot be found out. Wayland desktops answer through
/// their X server.
#[cfg(target_os = "linux")]
pub fn keyboard_layout() -> Vec<KeyLegend> {
    query_x_server().unwrap_or_default()
}

/// What each key types in the active layout.
#[cfg(windows)]
pub fn keyboard_layout() -> Vec<KeyLegend> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;

    /// Every key that types something has a lower scancode.
    const SCANCODE_LIMIT: u32 = 0x57;
    let legend_of = |scancode: u32| {
        let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode) else {
            return None;
        };
        // SAFETY: it takes and gives plain numbers. A dead key has the top bit set, and so is no
        // `char`.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        Some(KeyLegend {
            code: format!("{code:?}"),
            text: char::from_u32(typed)?.to_string(),
        })
    };
    (1..SCANCODE_LIMIT).filter_map(legend_of).collect()
}

/// Other systems are not asked.
#[cfg(not(any(target_os = "linux", windows)))]
pub fn keyboard_layout() -> Vec<KeyLegend> {
    Vec::new()
}

/// Asks the X server what each key types with no modifier, as far as that is in Latin-1.
#[cfg(target_os = "linux")]
fn query_x_server() -> anyhow::Result<Vec<KeyLegend>> {
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X numbers a key by the kernel's scancode plus this.
    const FIRST_KEYCODE: u8 = 8;
    /// Every key that types something is among the first so many.
    const KEY_COUNT: u8 = 96;
    let (connection, _) = x11rb::connect(None)?;
    let mapping = connection
        .get_keyboard_mapping(FIRST_KEYCODE, KEY_COUNT)?
        .reply()?;
    let keysyms_per_key = usize::from(mapping.keysyms_per_keycode).max(1);
    let unshifted_keysyms = mapping.keysyms.iter().step_by(keysyms_per_key);

    let mut legends = Vec::new();
    for (&keysym, scancode) in unshifted_keysyms.zip(0..) {
        // The keysym of a Latin-1 letter is its code point.
        if let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode)
            && let Ok(latin_1) = u8::try_from(keysym)
        {
            legends.push(KeyLegend {
                code: format!("{code:?}"),
                text: char::from(latin_1).to_string(),
            });
        }
    }
    Ok(legends)
}
