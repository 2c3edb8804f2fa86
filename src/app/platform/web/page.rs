//! What the scripts in `web/` do for the program. Each is described where it is written.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    pub fn webgl() -> Option<WebGl2RenderingContext>;
    pub fn link() -> String;
    pub fn reports() -> bool;
    pub fn prefers(query: &str) -> bool;
    pub fn build(slice: JsValue);
    pub fn fail(message: &str);
    pub fn ready(ask: JsValue, tell: JsValue);
    pub fn follow(title: &str, link: &str);
    pub fn share(link: &str);
    pub fn grab(is_wanted: bool) -> bool;
    pub fn prompt() -> Option<String>;
    pub fn print(line: &str);
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    pub fn play(fill: JsValue, sample_rate: u32);
}

#[wasm_bindgen(raw_module = "./keyboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = keyboardLayout)]
    pub fn keyboard_layout() -> String;
}

#[wasm_bindgen(raw_module = "./letters.js")]
extern "C" {
    #[wasm_bindgen(js_name = drawLetter)]
    pub fn draw_letter(letter: &str, height: usize, baseline: f32) -> Vec<u8>;
}

#[wasm_bindgen(raw_module = "./visit.js")]
extern "C" {
    pub fn remember(visit: &str, is_unsaved: bool);
    pub fn recall() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readSettings)]
    pub fn read_settings() -> Option<String>;
    #[wasm_bindgen(js_name = writeSettings, catch)]
    pub fn write_settings(text: &str) -> Result<(), JsValue>;
    pub fn shelf() -> String;
    pub fn begin(verb: &str, name: &str, bytes: &[u8]) -> u32;
    #[wasm_bindgen(catch)]
    pub fn outcome(ticket: u32) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
}

#[wasm_bindgen(raw_module = "./export-job.js")]
extern "C" {
    pub type ExportJob;
    #[wasm_bindgen(constructor)]
    pub fn new(words: &str, save: &[u8]) -> ExportJob;
    #[wasm_bindgen(method, js_name = nextLine)]
    pub fn next_line(this: &ExportJob) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn stop(this: &ExportJob);

    #[wasm_bindgen(js_name = orderedWords)]
    pub fn ordered_words() -> Option<String>;
    #[wasm_bindgen(js_name = orderedSave)]
    pub fn ordered_save() -> Vec<u8>;
    pub fn remark(line: &str);
    pub fn append(bytes: &[u8]);
    pub fn deliver(name: &str);
}

/// The message of what a script has thrown.
pub fn error(thrown: JsValue) -> anyhow::Error {
    anyhow::anyhow!("{}", String::from(js_sys::Error::from(thrown).message()))
}
