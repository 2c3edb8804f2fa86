//! Parses the verbs of civic life, and says what each such line does.

use super::locations::ScriptLocation;
use super::outcomes::LineOutcome;
use super::words::{parse_keyword, strip_quotes};
use crate::city::Gazetteer;
use crate::recipe::{InputError, excerpt};
use crate::sim::civic::refuge_near;
use crate::sim::interventions::Intervention;
use crate::sim::ordinances::Ordinance;
use crate::world::World;
use glam::Vec2;

/// Parses what follows `enact`, `repeal`, `grant`, `refuse` or `refuge`, which is in lower case.
pub fn parse_civic(
    gazetteer: &Gazetteer,
    verb: &str,
    text: &str,
) -> Result<Intervention, InputError> {
    let text = strip_quotes(text);
    Ok(match verb {
        "enact" => Intervention::Enact(parse_ordinance(text)?),
        "repeal" => Intervention::Repeal(parse_ordinance(text)?),
        "refuge" if text.eq_ignore_ascii_case("none") => Intervention::Refuge { near: None },
        "refuge" => Intervention::Refuge {
            near: Some(ScriptLocation::parse(gazetteer, text)?.position()),
        },
        _ => {
            let number = (!text.is_empty()).then(|| text.parse()).transpose();
            let not_a_number = |_| {
                InputError(format!(
                    "\"{}\" must be a petition's number, or be left out",
                    excerpt(text)
                ))
            };
            Intervention::Answer {
                petition: number.map_err(not_a_number)?,
                is_granted: verb == "grant",
            }
        }
    })
}

/// An ordinance goes by its keyword or by what the city calls it, with spaces, hyphens or underscores between the words.
fn parse_ordinance(text: &str) -> Result<Ordinance, InputError> {
    let letters = |name: &str| {
        name.replace(|letter: char| !letter.is_alphanumeric(), "")
            .to_lowercase()
    };
    let is_named = |ordinance: &Ordinance| {
        let wording = ordinance.wording();
        [wording.keyword, wording.title, wording.noun]
            .map(letters)
            .contains(&letters(text))
    };
    match Ordinance::ALL.into_iter().find(is_named) {
        Some(ordinance) => Ok(ordinance),
        None if text.is_empty() => Err(InputError("it lacks an ordinance, such as curfew".into())),
        None => parse_keyword(
            text,
            &Ordinance::ALL.map(|ordinance| (ordinance.wording().keyword, ordinance)),
        ),
    }
}

impl World {
    pub(super) fn outcome_of_legislating(
        &self,
        ordinance: Ordinance,
        is_in_force: bool,
    ) -> LineOutcome {
        let noun = ordinance.wording().noun;
        match (self.simulation.law.has(ordinance), is_in_force) {
            (true, true) => LineOutcome::NoEffect("that ordinance is in force already".into()),
            (false, false) => LineOutcome::NoEffect("that ordinance is not in force".into()),
            (false, true) => LineOutcome::Acts(format!("brings in {noun}")),
            (true, false) => LineOutcome::Acts(format!("ends {noun}")),
        }
    }

    pub(super) fn outcome_of_answering(
        &self,
        number: Option<u32>,
        is_granted: bool,
    ) -> LineOutcome {
        let verb = if is_granted { "grants" } else { "refuses" };
        match (self.simulation.waiting_petition(number), number) {
            (Some(petition), _) => {
                LineOutcome::Acts(format!("{verb} {}", self.plea_text(petition.plea)))
            }
            (None, Some(number)) => LineOutcome::NoEffect(format!(
                "nobody is waiting at the city hall with petition {number}"
            )),
            (None, None) => {
                LineOutcome::NoEffect("no petitioner is waiting at the city hall".into())
            }
        }
    }

    pub(super) fn outcome_of_refuge(&self, near: Option<Vec2>) -> LineOutcome {
        let present = self.simulation.civic.refuge.map(|door| door as usize);
        match near.map(|near| refuge_near(&self.city, near)) {
            None => LineOutcome::no_effect_if(present.is_none(), "there is no refuge to shut"),
            Some(None) => LineOutcome::NoEffect("the city has no public building".into()),
            Some(Some(building)) if Some(building) == present => LineOutcome::NoEffect(format!(
                "{} is the refuge already",
                self.building_name(building)
            )),
            Some(Some(building)) => LineOutcome::Acts(format!(
                "makes {} the storm refuge",
                self.building_name(building)
            )),
        }
    }
}
