find_package(GTest REQUIRED)
find_package(SQLite3 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cc)
add_library(muster_test_support STATIC ${support})
target_link_libraries(muster_test_support PUBLIC muster_cli)
target_compile_definitions(muster_test_support PUBLIC
  MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(muster_test_support muster)
batch_by_folder(muster_test_support)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cc)
add_executable(muster_tests ${tests})
target_link_libraries(muster_tests PRIVATE muster_test_support GTest::gmock_main)
batch_by_folder(muster_tests cli ledger projections server)
# The tests' own code is quick to run and slow to optimise.
target_compile_options(muster_tests PRIVATE -O0)

file(GLOB bench CONFIGURE_DEPENDS bench/*.cc)
add_executable(muster_bench ${bench})
target_link_libraries(muster_bench PRIVATE muster_test_support SQLite::SQLite3)
batch_by_folder(muster_bench)

# It needs Clang's libFuzzer, and so only ./dev's build with the sanitizers has it.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(muster_fuzz fuzz/main.cc)
  target_link_libraries(muster_fuzz PRIVATE muster_test_support -fsanitize=fuzzer)
else()
  add_library(muster_fuzz OBJECT fuzz/main.cc)
  target_link_libraries(muster_fuzz PRIVATE muster_test_support)
endif()
