cmake_minimum_required(VERSION 3.25)
project(Muster VERSION 0.2.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Most of a file's compile time is its headers, so files are compiled in batches.
option(CMAKE_UNITY_BUILD "Compile files in batches" ON)
option(MUSTER_WERROR "Treat warnings as errors" OFF)
option(BUILD_TESTING "Offer the tests and the benchmark as targets" OFF)

# A command runs for a few milliseconds, and loading these as shared libraries would double that.
set(Boost_USE_STATIC_LIBS ON)
set(Protobuf_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(Protobuf REQUIRED)
find_package(RocksDB REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(Threads REQUIRED)
find_package(cereal REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(MIMALLOC mimalloc REQUIRED)
find_library(UTF8PROC utf8proc REQUIRED)
find_library(LIBCSV csv REQUIRED)
find_library(LIBZIP zip REQUIRED)
find_library(URIPARSER uriparser REQUIRED)
find_library(DEFLATE NAMES libdeflate.a deflate REQUIRED)
find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)

# Leaves out code that nothing calls, and packs the relocations that every start must go through.
include(CheckLinkerFlag)
add_compile_options(-ffunction-sections -fdata-sections)
foreach(flag --gc-sections -zpack-relative-relocs)
  string(MAKE_C_IDENTIFIER HAS${flag} has)
  check_linker_flag(CXX LINKER:--fatal-warnings,${flag} ${has})
  if(${has})
    add_link_options(LINKER:${flag})
  endif()
endforeach()

# The stored format and the Request and Report.
file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} proto/*.proto)
set(generated ${PROJECT_BINARY_DIR}/generated)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE proto_sources)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.h" OUTPUT_VARIABLE whole_headers)
list(TRANSFORM protos REPLACE ".+" "${generated}/\\0.h" OUTPUT_VARIABLE own_headers)
add_custom_command(
  OUTPUT ${proto_sources} ${whole_headers} ${own_headers} ${generated}/proto/kinds.h ${generated}/proto/with_kind.h
  COMMAND ${CMAKE_COMMAND} -DPROTOC=$<TARGET_FILE:protobuf::protoc> "-DPROTOS=${protos}" -DOUTPUT=${generated}
          -P proto/generate.cmake
  DEPENDS ${protos} proto/generate.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
add_library(muster_proto STATIC ${proto_sources})
set_target_properties(muster_proto PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(muster_proto PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(muster_proto SYSTEM PUBLIC ${generated})
target_link_libraries(muster_proto PUBLIC protobuf::libprotobuf-lite)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${MUSTER_WERROR}>:-Werror>)

# Compiles each folder of a target as one batch, so a new file leaves the other batches alone. The
# other arguments name folders that are too small for that, and share one batch.
function(batch_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME batch)
    if(batch IN_LIST ARGN OR folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
      set(batch rest)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
  endforeach()
endfunction()

# Makes a folder into the library muster_FOLDER.
function(add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SMALL_FOLDERS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(muster_${folder} STATIC ${sources})
  target_link_libraries(muster_${folder} PUBLIC ${layer_USES})
  batch_by_folder(muster_${folder} ${folder} ${layer_SMALL_FOLDERS})
endfunction()

add_layer(rules USES muster_proto fmt::fmt Boost::headers ${UTF8PROC} SMALL_FOLDERS books dice)
add_layer(ledger USES muster_proto fmt::fmt Boost::headers OpenSSL::Crypto RocksDB::rocksdb)
add_layer(projections
  USES muster_rules muster_ledger cereal::cereal nlohmann_json::nlohmann_json ${LIBCSV} Threads::Threads
  SMALL_FOLDERS entries)
add_layer(campaign USES muster_projections EXPAT::EXPAT ${LIBZIP} Boost::program_options
  SMALL_FOLDERS access files writing)
add_layer(server USES muster_campaign OpenSSL::SSL ${URIPARSER} ${DEFLATE} SMALL_FOLDERS hosting site)
# Asio and Beast take long to compile, so their two files are kept apart to compile side by side.
set_source_files_properties(server/client.cc server/http_server.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The app is bundled by Node.js, and built into the program.
set(app ${PROJECT_SOURCE_DIR}/app)
file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/src/*)
add_custom_command(
  OUTPUT ${app}/node_modules/.package-lock.json
  COMMAND ${NPM} ci --silent
  DEPENDS ${app}/package-lock.json
  WORKING_DIRECTORY ${app})
add_custom_command(
  OUTPUT ${generated}/assets.cc
  COMMAND ${NODE} build.js ${generated}/assets.cc
  DEPENDS ${app_sources} ${app}/build.js ${app}/node_modules/.package-lock.json
  WORKING_DIRECTORY ${app})
add_library(muster_app STATIC ${generated}/assets.cc)
set_target_properties(muster_app PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(muster_app PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(muster_server PRIVATE muster_app)

add_layer(cli USES muster_server)
target_compile_definitions(muster_server PUBLIC MUSTER_VERSION="${PROJECT_VERSION}")

# A replay spends a sixth of its time in the C library's allocator. The sanitizers bring their own.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_libraries(muster_cli INTERFACE -Wl,--push-state,--no-as-needed ${MIMALLOC} -Wl,--pop-state)
endif()

add_executable(muster cli/main.cc)
target_link_libraries(muster PRIVATE muster_cli)
include(cli/install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
