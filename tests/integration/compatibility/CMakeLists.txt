# The files in v1 are as version 1 wrote them, and never change. The tests of recordings and of saving open theirs.
file(GLOB files CONFIGURE_DEPENDS v1/*.ploy.json)
set(canonical ${files})
list(FILTER canonical EXCLUDE REGEX "/(saved|nearest).ploy.json")
add_test(NAME compatibility.files_lose_nothing COMMAND ploy format --check ${canonical})
# This one has every key, but makes no sense.
list(FILTER files EXCLUDE REGEX every_key)
add_test(NAME compatibility.files_load COMMAND ploy check ${files})
