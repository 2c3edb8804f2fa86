//! What each key types, where the system can be asked. winit tells only as a key is pressed.

/// Each key's web name with what it types. Wayland desktops answer through their X server.
#[cfg(target_os = "linux")]
pub fn keyboard_layout() -> Vec<(String, String)> {
    ask_x_server().unwrap_or_default()
}

#[cfg(windows)]
pub fn keyboard_layout() -> Vec<(String, String)> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;

    /// Every key that types something has a lower scancode.
    const KEYS: u32 = 0x57;
    let key = |scancode: u32| {
        let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode) else {
            return None;
        };
        // SAFETY: it takes and gives plain numbers. A dead key has the top bit set, and so is no `char`.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        Some((format!("{code:?}"), char::from_u32(typed)?.to_string()))
    };
    (1..KEYS).filter_map(key).collect()
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn keyboard_layout() -> Vec<(String, String)> {
    Vec::new()
}

#[cfg(target_os = "linux")]
fn ask_x_server() -> anyhow::Result<Vec<(String, String)>> {
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X numbers a key by the kernel's scancode plus this.
    const FIRST_KEYCODE: u8 = 8;
    /// Every key that types something is among the first so many.
    const KEYS: u8 = 96;
    let (connection, _) = x11rb::connect(None)?;
    let mapping = connection
        .get_keyboard_mapping(FIRST_KEYCODE, KEYS)?
        .reply()?;
    let unshifted = mapping
        .keysyms
        .iter()
        .step_by(usize::from(mapping.keysyms_per_keycode).max(1));
    let key = |(&keysym, scancode): (&u32, u32)| match PhysicalKey::from_scancode(scancode) {
        // The keysym of a Latin-1 letter is its code point.
        PhysicalKey::Code(code) => Some((
            format!("{code:?}"),
            char::from(u8::try_from(keysym).ok()?).to_string(),
        )),
        PhysicalKey::Unidentified(_) => None,
    };
    Ok(unshifted.zip(0..).filter_map(key).collect())
}
