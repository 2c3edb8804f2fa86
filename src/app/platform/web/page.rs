//! The functions that the scripts in `web/` offer to the program.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = webgl)]
    pub fn webgl_context() -> Option<WebGl2RenderingContext>;
    /// What follows the `#` in the page's address.
    #[wasm_bindgen(js_name = link)]
    pub fn link_in_address() -> String;
    /// Whether the address asks for a report of each frame, as tests do.
    #[wasm_bindgen(js_name = reports)]
    pub fn wants_frame_reports() -> bool;
    #[wasm_bindgen(js_name = prefers)]
    pub fn matches_media(query: &str) -> bool;
    /// Calls `slice` once a frame behind a progress bar, until it returns no fraction.
    #[wasm_bindgen(js_name = build)]
    pub fn run_behind_progress_bar(slice: JsValue);
    #[wasm_bindgen(js_name = fail)]
    pub fn show_fatal_error(message: &str);
    /// Gives the page the functions that answer `window.isolario` and that take its events.
    #[wasm_bindgen(js_name = ready)]
    pub fn connect(answer_query: JsValue, send_event: JsValue);
    #[wasm_bindgen(js_name = follow)]
    pub fn show_title_and_link(title: &str, link: &str);
    #[wasm_bindgen(js_name = share)]
    pub fn copy_link(link: &str);
    /// Returns false if the browser is likely to refuse.
    #[wasm_bindgen(js_name = grab)]
    pub fn set_pointer_lock(is_wanted: bool) -> bool;
    #[wasm_bindgen(js_name = prompt)]
    pub fn prompt_for_text() -> Option<String>;
    /// Sends a line of standard output to the page's listeners, as an event.
    #[wasm_bindgen(js_name = print)]
    pub fn print_line(line: &str);
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = play)]
    pub fn start_sound(pull_samples: JsValue, sample_rate: u32);
}

#[wasm_bindgen(raw_module = "./keyboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = keyboardLayout)]
    pub fn keyboard_layout_json() -> String;
}

#[wasm_bindgen(raw_module = "./letters.js")]
extern "C" {
    #[wasm_bindgen(js_name = drawLetter)]
    pub fn draw_letter(letter: &str, height_px: usize, baseline_px: f32) -> Vec<u8>;
}

#[wasm_bindgen(raw_module = "./visit.js")]
extern "C" {
    #[wasm_bindgen(js_name = remember)]
    pub fn store_visit(json: &str, has_unsaved_work: bool);
    /// What was last stored, if the page has been reloaded or gone back to.
    #[wasm_bindgen(js_name = recall)]
    pub fn stored_visit() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readSettings)]
    pub fn read_settings() -> Option<String>;
    #[wasm_bindgen(js_name = writeSettings, catch)]
    pub fn write_settings(text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = shelf)]
    pub fn saves_json() -> String;
    /// Returns a ticket for [`poll_storage`].
    #[wasm_bindgen(js_name = begin)]
    pub fn begin_storage_operation(operation: &str, name: &str, bytes: &[u8]) -> u32;
    /// None until the operation has ended.
    #[wasm_bindgen(js_name = outcome, catch)]
    pub fn poll_storage(ticket: u32) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
}

#[wasm_bindgen(raw_module = "./export-job.js")]
extern "C" {
    pub type ExportJob;
    #[wasm_bindgen(constructor)]
    pub fn new(arguments_json: &str, save: &[u8]) -> ExportJob;
    #[wasm_bindgen(method, js_name = nextLine)]
    pub fn next_line(this: &ExportJob) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn stop(this: &ExportJob);

    /// The command that this worker is to run, as a JSON array. None on the page.
    #[wasm_bindgen(js_name = orderedWords)]
    pub fn worker_arguments_json() -> Option<String>;
    #[wasm_bindgen(js_name = orderedSave)]
    pub fn worker_save() -> Vec<u8>;
    /// Sends a line of a worker's standard error to the page.
    #[wasm_bindgen(js_name = remark)]
    pub fn post_stderr_line(line: &str);
    #[wasm_bindgen(js_name = append)]
    pub fn append_to_download(bytes: &[u8]);
    #[wasm_bindgen(js_name = deliver)]
    pub fn finish_download(name: &str);
}

/// Turns what a script has thrown into an error with its message.
pub fn js_error(thrown: JsValue) -> anyhow::Error {
    let message = String::from(js_sys::Error::from(thrown).message());
    anyhow::anyhow!("{message}")
}
