# Turns the C and C++ blocks of a Markdown page into source files in the folder `out`.
#
# A block with `int main(` becomes program_LINE.EXT, as it stands. The others go into fragments.EXT, each as the body
# of a function, except for their #include lines and their functions. `given` is the path, less its ending, of the
# headers that declare what the page takes for granted. Errors are reported at the Markdown's own lines.

function place() { return "#line " FNR " \"" FILENAME "\"\n" }

# A type, a name, and parameters that end in a brace; or, where those go on to another line, a static function.
function begins_function(line) {
    if (line ~ /^else /) return 0
    return line ~ /^[A-Za-z][A-Za-z0-9_:<>,*& ]*[ *&][A-Za-z_][A-Za-z0-9_]*\([^[{]*\) [{]/ || line ~ /^static [^=]*\(.*,$/
}

/^```(cpp|c)$/ {
    language = substr($0, 4)
    start = FNR
    whole = includes = functions = body = ""
    in_function = 0
    next
}

language == "" { next }

/^```/ {
    if (whole ~ /int main\(/) {
        printf "#line %d \"%s\"\n%s", start + 1, FILENAME, whole > (out "/program_" start "." language)
    } else {
        all_includes[language] = all_includes[language] includes
        code[language] = code[language] functions "void example_" start "(void) {\n" body "}\n"
    }
    language = ""
    next
}

{
    whole = whole $0 "\n"
    if (/^#include/) {
        includes = includes place() $0 "\n"
    } else if (in_function || begins_function($0)) {
        functions = functions place() $0 "\n"
        in_function = in_function ? $0 !~ /^}/ : $0 !~ /}$/
    } else {
        body = body place() $0 "\n"
    }
}

END {
    for (language in code) {
        header = given (language == "c" ? ".h" : ".hpp")
        printf "%s#if __has_include(\"%s\")\n#include \"%s\"\n#endif\n%s", all_includes[language], header, header,
               code[language] > (out "/fragments." language)
    }
}
