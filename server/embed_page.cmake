# Writes OUTPUT, a source file that holds each of FILES, for assets.h.
set(rows "")
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ ${file} contents)
  string(APPEND rows "    {\"${name}\", R\"muster_page(${contents})muster_page\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"server/assets.h\"

std::span<const muster::Asset> muster::Assets() {
  static constexpr Asset kAssets[] = {\n${rows}  };
  return kAssets;
}\n")
