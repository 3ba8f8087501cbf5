# Writes OUTPUT, a C++ file that holds the SPIR-V files in SHADERS.
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader STEM name)
  file(READ ${shader} words HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${words}")
  string(APPEND arrays "const std::uint32_t ${name}[]{${words}};\n")
  string(APPEND table "{\"${name}\", ${name}},")
endforeach()
file(WRITE ${OUTPUT} "#include \"gpu/shader_library.hpp\"
namespace {
${arrays}const luxel::gpu::EmbeddedShader table[]{${table}};
}
std::span<const luxel::gpu::EmbeddedShader> luxel::gpu::embedded_shaders() { return table; }
")
