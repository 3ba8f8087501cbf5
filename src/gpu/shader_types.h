#pragma once

// Lets a header of plain structs and constants compile as both C++ and Slang. Shaders use scalar
// layout, and a test holds every such struct against their reflection.
#ifdef __cplusplus

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace luxel::gpu {
enum class Address : std::uint64_t {};
} // namespace luxel::gpu

namespace luxel::shared {
using std::uint64_t;
using uint = std::uint32_t;
using uint2 = glm::uvec2;
using uint3 = glm::uvec3;
using uint4 = glm::uvec4;
using int2 = glm::ivec2;
using int3 = glm::ivec3;
using float2 = glm::vec2;
using float3 = glm::vec3;
using float4 = glm::vec4;
template <typename Pointee> using Ptr = gpu::Address;
using StructureAddress = gpu::Address;
} // namespace luxel::shared

#define LUXEL_SHARED_BEGIN namespace luxel::shared {
#define LUXEL_SHARED_END }

#else

#define StructureAddress uint64_t
#define LUXEL_SHARED_BEGIN
#define LUXEL_SHARED_END

#endif
