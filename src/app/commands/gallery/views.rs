//! The list of the standard views, which suits any city.

use super::close_ups::{CloseUp, along_street_in, before_shopfront, over_busiest_crossing};
use super::moments::{
    at_hour, best_aligned_sunset, in_season_of, lit_from_side, towards_sun, when_street_is_sunlit,
    when_sun_sinks_to,
};
use super::places::{beside_bridge, down_cross_street, open_place_for_iso, over_roofs};
use super::rooms;
use crate::camera::{Camera, Mode};
use crate::city::{City, DistrictCharacter, Place};
use crate::recipe::{Moment, Weather};
use anyhow::Result;
use glam::Vec3;
use std::ops::Range;

const JANUARY: u32 = 1;
const OCTOBER: u32 = 10;
/// The sines of the sun's altitude over the towers, and over an iso view.
const LOW_SUN_HEIGHT: f32 = 0.4;
const HIGH_SUN_HEIGHT: f32 = 0.68;

pub struct GalleryView {
    pub name: &'static str,
    pub place: Place,
    pub mode: Mode,
    pub moment: Moment,
    /// The field of view, as a share of that of the flags.
    pub fov_scale: f32,
    /// Whether the world is first run on until the street in front of the camera is busy.
    pub waits_for_traffic: bool,
    /// What the camera goes up to, near the place, if the city has one.
    pub close_up: Option<CloseUp>,
    /// Whether a driver's view is from their seat.
    pub is_from_seat: bool,
}

impl GalleryView {
    fn new(name: &'static str, place: Place, mode: Mode, moment: Moment) -> Self {
        Self {
            name,
            place,
            mode,
            moment,
            fov_scale: 1.0,
            waits_for_traffic: false,
            close_up: None,
            is_from_seat: false,
        }
    }

    fn with_weather(mut self, weather: Weather) -> Self {
        self.moment.weather = weather;
        self
    }

    fn with_fov_scale(self, fov_scale: f32) -> Self {
        Self { fov_scale, ..self }
    }

    fn close_to(self, subject: CloseUp) -> Self {
        Self {
            close_up: Some(subject),
            fov_scale: 0.85,
            ..self
        }
    }

    fn with_traffic(self) -> Self {
        Self {
            waits_for_traffic: true,
            ..self
        }
    }
}

/// The views out of doors but the last, in the order of their files. They are on the recipe's date
/// and in clear weather, unless they need another.
pub fn standard_views(city: &City) -> Result<Vec<GalleryView>> {
    use Mode::{Drive, Heli, Iso, Orbit, Walk};

    let day = clear_day(city);
    let sun_down_to = |altitude_deg: f64| when_sun_sinks_to(city, day, altitude_deg);

    let mid_morning = at_hour(day, 10.5);
    let sunlit = |place: &Place, hours: Range<f32>| when_street_is_sunlit(city, day, place, hours);
    let afternoon = sun_down_to(27.0);
    let golden_hour = sun_down_to(4.0);
    let sundown = sun_down_to(-2.6);
    let nightfall = sun_down_to(-8.0);
    let dusk = sun_down_to(-5.2);
    let night = sun_down_to(-22.0);
    let park = city.find_place("park")?;
    let autumn = when_street_is_sunlit(city, in_season_of(city, day, OCTOBER), &park, 9.0..16.0);
    let winter = when_sun_sinks_to(city, in_season_of(city, day, JANUARY), -1.0);
    let sunset = best_aligned_sunset(city, day);
    let sunset_street = down_cross_street(city, sunset.x_sign);

    let open_place = open_place_for_iso(city)?;
    let side_lit = lit_from_side(
        city,
        day,
        Camera::iso(Vec3::ZERO, 0, 1.0).pose,
        HIGH_SUN_HEIGHT,
    );
    // A city that has nothing of a kind shows its usual street instead.
    let street = city.find_place("street")?;
    let or_street = |place: Option<Place>| place.unwrap_or_else(|| street.clone());
    let avenue = city.find_place("avenue")?;
    let shopfront = before_shopfront(city, street.position, towards_sun(city, mid_morning));
    let suburb = or_street(along_street_in(city, DistrictCharacter::Suburb, &street));
    let crossing = or_street(over_busiest_crossing(city));
    let morning = sunlit(&avenue, 8.0..13.0);
    let noon = sunlit(&street, 11.0..14.0);
    let lunchtime = sunlit(&crossing, 11.5..14.5);
    let sunny_avenue = sunlit(&avenue, 10.0..15.5);

    let roofs = over_roofs(city);
    let over_shoulder = lit_from_side(city, day, roofs.view, LOW_SUN_HEIGHT);
    let view = GalleryView::new;
    Ok(vec![
        view("avenue-morning", city.find_place("avenue")?, Walk, morning).with_traffic(),
        view("street-noon", city.find_place("street")?, Walk, noon),
        view(
            "avenue-rainy-night",
            city.find_place("avenue")?,
            Drive,
            night,
        )
        .with_weather(Weather::Rain)
        .with_traffic(),
        view("park-autumn", park, Walk, autumn),
        view("bridge-dusk", beside_bridge(city), Orbit, dusk),
        view("harbour-fog", city.find_place("harbour")?, Orbit, sundown)
            .with_weather(Weather::Fog)
            .with_fov_scale(0.8),
        view(
            "skyline-golden-hour",
            city.find_place("skyline")?,
            Orbit,
            golden_hour,
        ),
        view("helicopter-midtown", roofs, Heli, over_shoulder),
        view("sunset-street", sunset_street, Orbit, sunset.moment).with_fov_scale(0.6),
        view("iso-day", open_place.clone(), Iso, side_lit),
        view("iso-night", open_place.clone(), Iso, nightfall),
        view("iso-snow", open_place, Iso, winter).with_weather(Weather::Snow),
        view("iso-overview", city.find_place("overview")?, Iso, side_lit),
        view("person", avenue.clone(), Orbit, sunny_avenue).close_to(CloseUp::Person),
        view("car", avenue.clone(), Orbit, sunny_avenue).close_to(CloseUp::Car),
        view("shopfront", or_street(shopfront), Orbit, mid_morning).close_to(CloseUp::Place),
        GalleryView {
            is_from_seat: true,
            ..view("cockpit", avenue, Drive, sunny_avenue)
        },
        view("crossing", crossing, Orbit, lunchtime).close_to(CloseUp::Crossing),
        view("suburb", suburb, Walk, afternoon),
    ])
}

/// The last of those, which is of an old town.
pub fn old_town_lane(town: &City) -> Result<GalleryView> {
    let street = town.find_place("street")?;
    let lane = along_street_in(town, DistrictCharacter::OldTown, &street).unwrap_or(street);
    let afternoon = when_street_is_sunlit(town, clear_day(town), &lane, 12.0..17.0);
    Ok(GalleryView::new(
        "old-town-lane",
        lane,
        Mode::Walk,
        afternoon,
    ))
}

/// The views from indoors, which come last. A city that lacks such a room shows its street.
pub fn indoor_views(city: &City) -> Result<Vec<GalleryView>> {
    const FOV_SCALE: f32 = 1.12;
    let street = city.find_place("street")?;
    let view = |name: &'static str, subject: CloseUp, hour: f32| {
        GalleryView::new(
            name,
            street.clone(),
            Mode::Orbit,
            at_hour(clear_day(city), hour),
        )
        .close_to(subject)
        .with_fov_scale(FOV_SCALE)
    };
    Ok(vec![
        view("cafe", CloseUp::Room(rooms::cafe), 16.3),
        view("office", CloseUp::Room(rooms::office_with_a_view), 15.7),
        view("nave", CloseUp::Room(rooms::nave), 16.5),
        view("carriage", CloseUp::Carriage, 16.0),
    ])
}

fn clear_day(city: &City) -> Moment {
    Moment {
        weather: Weather::Clear,
        ..city.recipe().start
    }
}
