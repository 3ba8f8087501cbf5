# cmake -DINPUT=file -DOUTPUT=file -DOLD=text -DNEW=text -P replace_text.cmake
file(READ ${INPUT} original)
string(REPLACE "${OLD}" "${NEW}" replaced "${original}")
if(replaced STREQUAL original)
  message(FATAL_ERROR "${INPUT} no longer holds \"${OLD}\"; update planted_errors.cmake")
endif()
file(WRITE ${OUTPUT} "${replaced}")
