# cmake -DHEADERS=files -DFOLDER=folder -P list_structs.cmake
# Writes a shader that copies one of every struct in HEADERS, and a C++ header that names them.
foreach(header IN LISTS HEADERS)
  string(APPEND includes "#include \"${header}\"\n")
  file(READ ${header} text)
  string(REGEX MATCHALL "\n *struct [A-Za-z0-9_]+" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX REPLACE ".* " "" name "${declaration}")
    string(APPEND pointers "Ptr<${name}> to_${name};\n")
    string(APPEND copies "every.to_${name}[0] = every.to_${name}[1];\n")
    string(APPEND names "\"${name}\",")
  endforeach()
endforeach()
file(WRITE ${FOLDER}/every_struct.slang "${includes}struct EveryStruct {\n${pointers}};
ConstantBuffer<EveryStruct> every;
[shader(\"compute\")] [numthreads(1, 1, 1)] void every_struct() {\n${copies}}\n")
file(WRITE ${FOLDER}/shared_structs.hpp "#pragma once\n${includes}#include <array>
namespace luxel::testing { inline constexpr std::array shared_structs{${names}}; }\n")
