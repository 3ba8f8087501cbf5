# As if a driver split its subgroups anew for every count: each takes in the thread itself, and a
# random half of the others.
string(JOIN "$<SEMICOLON> " scattered_count
  "const uint lane = WaveGetLaneIndex()"
  "static uint random = 0"
  "random = random * 747796405 + 2 * lane + 1"
  "const uint company = (random >> 16 ^ random) | 1u << lane % 32"
  "return countbits(WaveActiveBallot(holds)[lane / 32] & company)")
luxel_plant_error(scattered_subgroups gpu/subgroup.slang
  "return WaveActiveCountBits(holds)" "${scattered_count}")
