//! The builder's books against their identity, its loans against the annuity formula, and its land
//! values against the bid-rent curve.

use super::statistics::LinearFit;
use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::job::Progress;
use crate::city::City;
use crate::game::{Books, Game, LOAN_MONTHS, Ledger, Loan, MONTHS_PER_YEAR, Rules};
use crate::recipe::{Choices, Difficulty, InputError, Pattern, Recipe};
use crate::world::World;
use glam::Vec2;

/// A smaller town, or a younger game, has too little to measure.
const MIN_POPULATION: u32 = 3000;
const MIN_MONTHS: usize = 3;
const SPECIMEN_DAYS: u64 = 900;
const PRINCIPAL: i64 = 100_000;

/// Checks a city's own game where it has enough to measure, and otherwise a town that is grown for
/// the purpose.
pub async fn check_builder(city: &City, game: Option<&Game>, progress: Progress) -> [Check; 3] {
    let recipe = city.recipe();
    let difficulty = match game.map_or(recipe.choices.difficulty, |game| game.difficulty) {
        Difficulty::Sandbox => Difficulty::Normal,
        difficulty => difficulty,
    };
    let specimen = grow_specimen(recipe, difficulty, progress)
        .await
        .expect("the specimen's script is valid");
    let specimen_game = specimen.game().expect("its script starts a game");
    let budget = match game.filter(|game| game.has_money() && game.months.len() >= MIN_MONTHS) {
        Some(game) => check_budget(game, "this city's"),
        None => check_budget(specimen_game, "a test town's"),
    };
    let is_grown = |game: &&Game| {
        recipe.choices.pattern == Pattern::Blank && game.census.population >= MIN_POPULATION
    };
    let gradient = match game.filter(is_grown) {
        Some(game) => check_gradient(&land_values(city, game), "this city"),
        None => check_gradient(&land_values(specimen.city(), specimen_game), "a test town"),
    };
    let percent = Rules::of(difficulty).yearly_interest_percent;
    [
        budget,
        check_loan(Loan::new(PRINCIPAL, percent), percent),
        gradient,
    ]
}

/// Sixteen blocks with their services near the middle, grown from the recipe's seed on borrowed
/// money, with nobody in the streets.
pub(super) async fn grow_specimen(
    recipe: &Recipe,
    difficulty: Difficulty,
    progress: Progress,
) -> Result<World, InputError> {
    const WORKS: &str = "0 borrow 190000
        0 build coal_plant 280,-200
        0 build water_tower 260,-100
        0 build water_tower 260,-60
        0 build tip 275,20
        0 build school -60,30
        0 build fire_station 60,-20
        0 build police 60,20
        0 build park -60,-20
        0 zone industry 120,-240 240,240
        0 zone shops -120,-120 120,0
        0 zone homes -270,-270 120,-120
        0 zone homes -270,-120 -120,0
        0 zone homes -270,0 120,270
        40 repay 20000
        50 tax 10";
    let mut town = Recipe::default();
    town.set("seed", recipe.seed())?;
    town.choices = Choices {
        pattern: Pattern::Blank,
        difficulty,
        ..Choices::default()
    };
    town.fixed_vehicle_count = Some(0);
    town.fixed_people_count = Some(0);
    let mut world = World::build(&town, progress.subrange(0.0, 0.2)).await?;
    let mut script = format!("0 days {SPECIMEN_DAYS}\n");
    for line_m in [0, -120, 120, -240, 240] {
        script += &format!(
            "0 road street {line_m},-240 {line_m},240\n0 road street -240,{line_m} 240,{line_m}\n"
        );
    }
    world.schedule(&(script + WORKS))?;
    for day in 0..SPECIMEN_DAYS {
        world.run_ticks(1);
        progress
            .yield_at(0.2 + 0.8 * day as f32 / SPECIMEN_DAYS as f32)
            .await;
    }
    Ok(world)
}

/// Sums each month's terms, and sets that beside the money that the next month opened with.
pub(super) fn check_budget(game: &Game, whose: &str) -> Check {
    let prediction = Prediction {
        name: "budget identity",
        formula: "Closing = opening + income + grants + borrowed − upkeep − services − loans − \
                  spent, to the coin.",
        expected: 0.0,
        unit: "coins astray",
    };
    let ledgers: Vec<Ledger> = game.months.iter().map(|month| month.ledger).collect();
    let next_openings = ledgers
        .iter()
        .skip(1)
        .chain([&game.books.ledger])
        .map(|ledger| ledger.opening);
    let mut astray = 0;
    let mut plot = Plot {
        axis_labels: AxisLabels {
            x: "month",
            y: "money, in thousands",
        },
        theory: Vec::new(),
        points: Vec::new(),
    };
    for ((ledger, next_opening), month) in ledgers.iter().zip(next_openings).zip(1..) {
        let Ledger {
            opening,
            income,
            grants,
            borrowed,
            upkeep,
            services,
            loans,
            spent,
            closing,
        } = *ledger;
        let sum = opening + income + grants + borrowed - upkeep - services - loans - spent;
        astray += (closing - sum).abs() + (next_opening - closing).abs();
        plot.theory.push([f64::from(month), sum as f64 / 1e3]);
        plot.points.push([f64::from(month), closing as f64 / 1e3]);
    }
    prediction
        .compare(
            astray as f64,
            0.0,
            format!("{whose} books, over {} months", ledgers.len()),
        )
        .with_plot(plot)
}

/// Runs a loan through the books to its end, and sets its mean payment beside the formula's for a
/// yearly rate of interest.
pub(super) fn check_loan(loan: Loan, yearly_percent: u8) -> Check {
    /// Each month's interest is rounded to a coin, and the instalment up to one.
    const TOLERANCE_COINS: f64 = 1.0;
    let principal = loan.balance as f64;
    let rate = f64::from(yearly_percent) / 100.0 / f64::from(MONTHS_PER_YEAR);
    let annuity_factor = |months: u32| (1.0 - libm::pow(1.0 + rate, -f64::from(months))) / rate;
    let instalment = principal / annuity_factor(LOAN_MONTHS);
    let prediction = Prediction {
        name: "annuity",
        formula: "A loan of P at r a month over n months costs P·r / (1 − (1 + r)^−n) a month.",
        expected: instalment,
        unit: "a month",
    };
    let mut books = Books::opening_with(0);
    books.borrow(loan);
    let mut paid = 0;
    let mut plot = Plot {
        axis_labels: AxisLabels {
            x: "month",
            y: "still owed, in thousands",
        },
        theory: Vec::new(),
        points: Vec::new(),
    };
    for month in 1..=LOAN_MONTHS {
        paid += books.close_month().loans;
        plot.theory.push([
            f64::from(month),
            instalment * annuity_factor(LOAN_MONTHS - month) / 1e3,
        ]);
        plot.points
            .push([f64::from(month), books.debt() as f64 / 1e3]);
    }
    let mean = (paid + books.debt()) as f64 / f64::from(LOAN_MONTHS);
    let note = format!(
        "the mean payment on {principal} at {yearly_percent}% a year, run through the books for \
         {LOAN_MONTHS} months"
    );
    prediction
        .compare(mean, TOLERANCE_COINS, note)
        .with_plot(plot)
}

/// The place and the land value of each zoned lot.
pub(super) fn land_values(city: &City, game: &Game) -> Vec<(Vec2, f32)> {
    let zoned = game
        .lots_of(city)
        .filter(|(_, lot, _)| lot.zone().is_some());
    zoned
        .map(|(_, lot, life)| (lot.centre(), life.reading.land_value))
        .collect()
}

/// Fits the logarithm of the mean land value in rings to their distance from the dearest land.
pub(super) fn check_gradient(values: &[(Vec2, f32)], town: &str) -> Check {
    const RINGS: usize = 10;
    /// The centre is that of the dearest lots, which are this share of all.
    const CENTRAL_SHARE: f32 = 0.05;
    /// A correlation of −0.85 leaves about a quarter of the variance unexplained.
    const TOLERANCE: f64 = 0.15;
    let prediction = Prediction {
        name: "land value gradient",
        formula: "Land value falls from its peak as L = L0 · exp(−d / λ), so ln L and d have a \
                  correlation of −1.",
        expected: -1.0,
        unit: "",
    };
    if values.len() < 4 * RINGS {
        return prediction.skip("too few lots are zoned");
    }
    let mut values = values.to_vec();
    values.sort_by(|a, b| b.1.total_cmp(&a.1));
    let dearest = &values[..(CENTRAL_SHARE * values.len() as f32) as usize];
    let centre = dearest.iter().map(|&(place, _)| place).sum::<Vec2>() / dearest.len() as f32;
    values.sort_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre)));
    let ring_point = |ring: &[(Vec2, f32)]| {
        let mean = |of: &dyn Fn(&(Vec2, f32)) -> f32| {
            ring.iter().map(|lot| f64::from(of(lot))).sum::<f64>() / ring.len() as f64
        };
        [
            mean(&|lot| lot.0.distance(centre)),
            libm::log(mean(&|lot| lot.1)),
        ]
    };
    let points: Vec<[f64; 2]> = values
        .chunks(values.len().div_ceil(RINGS))
        .map(ring_point)
        .collect();
    let fit = LinearFit::new(&points);
    let t = fit.slope / fit.slope_error;
    let correlation = t / (t * t + points.len() as f64 - 2.0).sqrt();
    let [mean_x, mean_y] = [0, 1]
        .map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let theory = [points[0], points[points.len() - 1]]
        .map(|[x, _]| [x, mean_y + fit.slope * (x - mean_x)])
        .to_vec();
    let note = format!(
        "{} lots of {town} in rings of equal numbers; nobody placed the centre, and the fit gives \
         λ = {:.0} m",
        values.len(),
        -1.0 / fit.slope
    );
    let axis_labels = AxisLabels {
        x: "metres from the dearest land",
        y: "ln of land value",
    };
    prediction
        .compare(correlation, TOLERANCE, note)
        .with_plot(Plot {
            axis_labels,
            theory,
            points,
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::Job;
    use crate::checks::CheckStatus::{Fail, Pass};

    #[test]
    fn each_check_fails_on_a_model_that_is_wrong() {
        let recipe = Recipe::default();
        let world = Job::new(|progress| grow_specimen(&recipe, Difficulty::Normal, progress))
            .run_to_end()
            .unwrap();
        let mut game = world.game().unwrap().clone();
        assert_eq!(check_budget(&game, "").status, Pass);
        game.months[3].ledger.income += 1;
        assert_eq!(check_budget(&game, "").status, Fail);

        assert_eq!(check_loan(Loan::new(PRINCIPAL, 7), 7).status, Pass);
        assert_eq!(check_loan(Loan::new(PRINCIPAL, 8), 7).status, Fail);

        let values = land_values(world.city(), &game);
        assert_eq!(check_gradient(&values, "").status, Pass);
        let shuffled =
            (0..values.len()).map(|index| (values[index].0, values[index * 97 % values.len()].1));
        assert_eq!(check_gradient(&Vec::from_iter(shuffled), "").status, Fail);
    }
}
