#pragma once

namespace toroscope {

struct PodScene;

/// The 48 switches, in three banks that are laid out as the spots of a face. Beside each bank of a
/// torus is how it joins the ends of the rows.
void drawSwitchBanks(PodScene& scene);
/// In their place, the 96 links of the cube that is opened, face by face.
void drawFaceBanks(PodScene& scene);

} // namespace toroscope
