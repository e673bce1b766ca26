# What `cmake --install` puts where, and the .deb that CPack makes of it.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/muster)

install(TARGETS muster)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# The program writes these itself, from its command table.
function(install_output command folder name)
  set(file ${generated}/${name})
  add_custom_command(TARGET muster POST_BUILD
    COMMAND sh -c "\"$0\" ${command} > \"$1\"" $<TARGET_FILE:muster> ${file}
    BYPRODUCTS ${file} VERBATIM)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/${folder})
endfunction()
install_output("help --man | gzip -9n" man/man1 muster.1.gz)
install_output("completion bash" bash-completion/completions muster)
install_output("completion fish" fish/vendor_completions.d muster.fish)
# Debian's zsh looks in one folder under /usr, and in another under any other prefix.
install_output("completion zsh" zsh/site-functions _muster)
install(FILES ${generated}/_muster DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/zsh/vendor-completions)

# The notices of the libraries that are built into the program.
foreach(package librocksdb-dev libprotobuf-dev libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev
                libcereal-dev nlohmann-json3-dev libdeflate-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME muster)
set(CPACK_PACKAGE_CONTACT "The Muster project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "campaign ledger for tabletop referees")
set(CPACK_PACKAGE_DESCRIPTION
    "Muster keeps the books of a tabletop campaign: armies, battles, money, time\n\
and every die. It shows any earlier date, rewinds to it, and proves a roll.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)  # For --remote over HTTPS.
include(CPack)
