# Run as a script. It compiles PROTOS with PROTOC into OUTPUT, and writes there, from the `kind` of
# Command and of Event, the declarations and the switches that rules/kinds.h describes. A file that
# comes out the same is left alone, so a change to one topic rebuilds only what includes that topic.
cmake_minimum_required(VERSION 3.25)
set(draft ${OUTPUT}/draft)
file(MAKE_DIRECTORY ${draft} ${OUTPUT}/proto)
# With proto_h, X.proto.h only declares the messages that X imports. X.pb.h includes them all.
execute_process(COMMAND ${PROTOC} --cpp_out=proto_h=true:${draft} ${PROTOS} COMMAND_ERROR_IS_FATAL ANY)

foreach(proto IN LISTS PROTOS)
  file(READ ${proto} text)
  string(APPEND schema "${text}")
endforeach()
string(REGEX REPLACE "//[^\n]*" "" schema "${schema}")
string(REPLACE ";" "," schema "${schema}")

# `family` is Command or Event. A field whose type ends with that word holds a topic's own kinds.
function(list_kinds message family)
  string(REGEX MATCH "message ${message} {[^}]*oneof kind {([^}]*)}" found "${schema}")
  string(REGEX MATCHALL "[A-Za-z]+ [a-z_]+ =" fields "${CMAKE_MATCH_1}")
  set(cases)
  foreach(field IN LISTS fields)
    string(REGEX MATCH "([A-Za-z]+) ([a-z_]+)" found "${field}")
    set(type ${CMAKE_MATCH_1})
    set(field ${CMAKE_MATCH_2})
    set(name)
    string(REPLACE "_" ";" words ${field})
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND name ${initial}${rest})
    endforeach()

    string(APPEND cases "    case pb::${message}::k${name}: return ")
    if(type MATCHES "${family}$")
      list_kinds(${type} ${family})
      string(APPEND cases "WithKind(any.${field}(), visit, unknown);\n")
      continue()
    endif()
    string(APPEND declarations "namespace pb { class ${type}; }\n"
           "extern const ${family}Kind<pb::${type}> k${name}${family};\n")
    string(APPEND cases "visit(k${name}${family}, any.${field}()")
    if(family STREQUAL "Event")
      string(APPEND declarations "void Tell${name}(Teller&, const pb::${type}&);\n")
      string(APPEND cases ", [](auto& teller, auto& event) { Tell${name}(teller, event); }")
    else()
      string(APPEND commands "  visit(k${name}Command);\n")
    endif()
    string(APPEND cases ");\n")
  endforeach()
  string(APPEND switches
         "auto WithKind(const pb::${message}& any, const auto& visit, const auto& unknown) {\n"
         "  switch (any.kind_case()) {\n${cases}    case pb::${message}::KIND_NOT_SET: break;\n  }\n"
         "  return unknown();\n}\n")
  return(PROPAGATE declarations switches commands)
endfunction()

list_kinds(Command Command)
list_kinds(Event Event)
file(WRITE ${draft}/proto/kinds.h
     "#pragma once\nnamespace muster {\nclass Teller;\ntemplate <typename> struct CommandKind;\n"
     "template <typename> struct EventKind;\n${declarations}}\n")
file(WRITE ${draft}/proto/with_kind.h
     "#pragma once\n#include \"proto/entry.pb.h\"\n#include \"proto/kinds.h\"\n"
     "namespace muster {\n${switches}void ForEachCommandKind(const auto& visit) {\n${commands}}\n}\n")

file(GLOB files RELATIVE ${draft} ${draft}/proto/*)
foreach(file IN LISTS files)
  file(COPY_FILE ${draft}/${file} ${OUTPUT}/${file} ONLY_IF_DIFFERENT)
endforeach()
file(REMOVE_RECURSE ${draft})
