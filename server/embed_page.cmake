# Writes OUTPUT, the source file behind assets.h, from FILES as they are and MODULES as one app.js.
# A browser will not load modules from disk, so they are joined: each import is a single line, and
# their top-level names must differ.
function(add_row name contents)
  set(rows "${rows}    {\"${name}\", R\"muster_page(${contents})muster_page\"},\n" PARENT_SCOPE)
endfunction()

foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ ${file} contents)
  add_row(${name} "${contents}")
endforeach()

foreach(file IN LISTS MODULES)
  file(READ ${file} contents)
  string(REGEX REPLACE "\nimport [^\n]*" "" contents "\n${contents}")
  string(REPLACE "\nexport " "\n" contents "${contents}")
  string(APPEND script "${contents}")
endforeach()
add_row(app.js "(() => {\n'use strict';${script}\nstart();\n})();\n")
# `muster publish` writes its own, which tells the page that there is no server.
add_row(dates.js "")

file(WRITE ${OUTPUT} "#include \"server/assets.h\"

std::span<const muster::Asset> muster::Assets() {
  static constexpr Asset kAssets[] = {\n${rows}  };
  return kAssets;
}\n")
