//! `--aboard` starts the player as a passenger.

use super::*;

#[test]
fn the_player_starts_in_each_kind_of_vehicle_and_is_carried_along() {
    for (word, class) in [
        ("bus", Class::Bus),
        ("Train", Class::Train),
        ("FERRY", Class::Dynamic),
    ] {
        let (mut world, rig) = open(&["--scale", "0.4", "--time", "10:00", "--aboard", word]);
        let camera = rig.camera(&world, 0.0);
        let pixels = render_pixels(&mut studio(), &world, camera, SIZE, word);
        let cabin_share = share_where(&pixels, |pixel| pixel.class == class);
        assert!(cabin_share > 0.4, "{word}: {cabin_share}");

        let start = rig.camera(&world, 0.0).pose.position;
        let is_carried = (0..3000).any(|_| {
            world.run_ticks(1);
            rig.camera(&world, 0.0).pose.position.distance(start) > 30.0
        });
        assert!(is_carried, "{word}");
    }
}
