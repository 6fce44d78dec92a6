//! What GCC and Clang say, and what the libraries of C and C++ hold.

/// Signs that a name was not declared.
pub const UNDECLARED: [&str; 13] = [
    "not declared",
    "not been declared",
    "undeclared",
    "does not name a",
    "is not a member of 'std'",
    "in namespace 'std'",
    "incomplete type",
    "there are no arguments to",
    "unknown type name",
    "no template named",
    "undefined template",
    "implicit declaration of function",
    "undefined reference to",
];

/// Signs of C++20 and C++23.
pub const NEWER: &[&str] = &[
    "-std=c++2",
    "from C++2",
    "'concept'",
    "'consteval'",
    "'requires'",
    "'bit_cast'",
    "'cmp_less'",
    "'identity'",
    "'lerp'",
    "'rotl'",
    "'unreachable'",
    "'auto' not allowed in function prototype",
    "ranges' has not",
    "views' has not",
    "numbers' has not",
    "identifier 'ranges'",
    "identifier 'views'",
    "named 'ranges'",
    "named 'views'",
    "named 'contains'",
    "named 'starts_with'",
    "named 'ends_with'",
    "'span'",
    "'ssize'",
    "'erase'",
    "'erase_if'",
    "'midpoint'",
    "'popcount'",
    "'bit_width'",
    "'bit_ceil'",
    "'bit_floor'",
    "'has_single_bit'",
    "'countl_",
    "'countr_",
    "'to_array'",
    "'format'",
    "'println'",
];

/// Signs of what C++17 took away, and of a compiler from before it.
pub const OLDER: &[&str] = &[
    "is ambiguous",
    "error: ISO C++17 does not allow",
    "invocable as const",
    "forbidden in C++17",
    "'random_shuffle'",
    "'bind2nd'",
    "'binary_function'",
    "option '-std=gnu++17'",
];

/// Faults that the judges' older compilers let pass: the signs in an error, the flag, and what the source does.
pub const FLAGS: [(&[&str], &str, &str); 9] = [
    (&["narrowing conversion", "cannot be narrowed"], "-Wno-narrowing", "narrows a value within braces"),
    (
        &[
            "extra qualification",
            "ISO C++ forbids declaration of",
            "invalid conversion from 'void*'",
            "at the point of instantiation [-fpermissive]",
        ],
        "-fpermissive",
        "breaks a rule of C++ that some compilers do not enforce",
    ),
    (&["implicit-int]"], "-Wno-error=implicit-int", "leaves out a type"),
    (
        &["missing-parameter-type]"],
        "-Wno-error=declaration-missing-parameter-type",
        "leaves out the type of a parameter",
    ),
    (
        &["implicit-function-declaration]"],
        "-Wno-error=implicit-function-declaration",
        "calls a function before it declares it",
    ),
    (&["pointer-types]"], "-Wno-error=incompatible-pointer-types", "uses a pointer of another type"),
    (&["int-conversion]"], "-Wno-error=int-conversion", "mixes up a number and a pointer"),
    (
        &["returning void [-Wreturn-mismatch]", "should not return a value [-Wreturn-mismatch]"],
        "-Wno-error=return-mismatch",
        "returns a value from a `void` function",
    ),
    (
        &["should not return a value [-Wreturn-type]"],
        "-Wno-error=return-type",
        "returns a value from a `void` function",
    ),
];

/// The stem of each header of C, and the names in it that solutions use.
pub const C_HEADERS: [(&str, &str); 11] = [
    ("assert", "assert"),
    ("ctype", "isalnum isalpha isdigit islower isspace isupper tolower toupper"),
    ("float", "DBL_EPSILON DBL_MAX DBL_MIN FLT_MAX"),
    ("inttypes", "PRId64 PRIu64 SCNd64"),
    (
        "limits",
        "CHAR_BIT CHAR_MAX INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN SHRT_MAX UINT_MAX ULLONG_MAX",
    ),
    ("math", "M_PI acos atan atan2 ceil cos exp fabs floor hypot log log10 log2 pow round sin sqrt"),
    ("stdarg", "va_end va_list va_start"),
    ("stdint", "INT32_MAX INT64_MAX int16_t int32_t int64_t int8_t uint16_t uint32_t uint64_t uint8_t"),
    (
        "stdio",
        "EOF FILE fclose feof fflush fgetc fgets fopen fprintf fputc fputs fread freopen fscanf fwrite getc \
         getchar printf putc putchar puts scanf setbuf snprintf sprintf sscanf stderr stdin stdout ungetc",
    ),
    (
        "stdlib",
        "EXIT_SUCCESS NULL abs atof atoi calloc exit free malloc qsort rand realloc size_t srand system",
    ),
    (
        "string",
        "bzero memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncmp strncpy strstr strtok",
    ),
];

pub const CPP_HEADERS: [(&str, &str); 33] = [
    (
        "algorithm",
        "__gcd all_of any_of binary_search copy count count_if equal fill fill_n find find_if for_each \
         lower_bound make_heap max max_element merge min min_element next_permutation none_of nth_element \
         pop_heap prev_permutation push_heap remove_if replace reverse rotate sort stable_sort swap transform \
         unique upper_bound",
    ),
    ("array", "array"),
    ("bit", "bit_width countl_zero countr_zero popcount"),
    ("bitset", "bitset"),
    ("chrono", "chrono"),
    ("complex", "complex"),
    ("ctime", "CLOCKS_PER_SEC clock clock_t time"),
    ("deque", "deque"),
    ("fstream", "basic_ifstream basic_ofstream fstream ifstream ofstream"),
    ("functional", "function greater less"),
    ("iomanip", "setfill setprecision setw"),
    ("iostream", "cerr cin cout endl ios ios_base"),
    ("iterator", "back_inserter istream_iterator ostream_iterator"),
    ("limits", "numeric_limits"),
    ("list", "list"),
    ("map", "map multimap"),
    ("memory", "make_shared make_unique shared_ptr unique_ptr"),
    ("numeric", "accumulate gcd iota partial_sum"),
    ("optional", "nullopt optional"),
    ("queue", "priority_queue queue"),
    ("random", "mt19937 mt19937_64 random_device"),
    ("ranges", "views"),
    ("set", "multiset set"),
    ("span", "span"),
    ("sstream", "basic_istringstream basic_stringstream istringstream ostringstream stringstream"),
    ("stack", "stack"),
    ("string", "getline stoi string to_string"),
    ("tuple", "make_tuple tie tuple"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("utility", "make_pair pair"),
    ("valarray", "valarray"),
    ("vector", "vector"),
];

/// What no header here has: its name, its definition in C, and the one in C++ where that differs.
pub const DEFINITIONS: [(&str, &str, Option<&str>); 16] = [
    ("__int64", "#define __int64 long long", None),
    ("_int64", "#define _int64 long long", None),
    ("__int32", "#define __int32 int", None),
    (
        "gets",
        "char *gets(char *);",
        Some("extern \"C\" char *gets(char *);\nnamespace std { using ::gets; }"),
    ),
    (
        "gets_s",
        "char *gets(char *);\n#define gets_s(s, ...) gets(s)",
        Some("extern \"C\" char *gets(char *);\n#define gets_s(s, ...) gets(s)"),
    ),
    ("scanf_s", "#define scanf_s scanf", None),
    ("printf_s", "#define printf_s printf", None),
    ("getchar_unlocked", "#define getchar_unlocked getchar", None),
    ("putchar_unlocked", "#define putchar_unlocked putchar", None),
    ("stricmp", "#include <strings.h>\n#define stricmp strcasecmp", None),
    (
        "strrev",
        "static char *strrev(char *s) {\n  char *a = s, *b = s, c;\n  while (*b) b++;\n  \
         while (a < b && a < --b) c = *a, *a++ = *b, *b = c;\n  return s;\n}",
        None,
    ),
    ("max", "#define max(a, b) ((a) > (b) ? (a) : (b))", Some("")),
    ("min", "#define min(a, b) ((a) < (b) ? (a) : (b))", Some("")),
    ("bool", "#include <stdbool.h>", Some("")),
    ("true", "#include <stdbool.h>", Some("")),
    ("false", "#include <stdbool.h>", Some("")),
];

/// Headers of other compilers and judges, and what serves in their place.
pub const STAND_INS: [(&str, &str); 5] = [
    ("conio.h", "static int getch(void) { return 0; }\n#define _getch getch"),
    ("windows.h process.h io.h malloc.h alloc.h mem.h", "#include <stdlib.h>\n#include <string.h>"),
    ("stdafx.h pch.h tchar.h", "#include <stdio.h>\n#define _tmain main\n#define _TCHAR char"),
    // Enough for a template that includes the library and does not use it. Any use fails to compile.
    (
        "atcoder/all atcoder/modint",
        "namespace atcoder { struct modint; struct modint998244353; struct modint1000000007; }",
    ),
    (
        "boost/multiprecision/cpp_int.hpp boost/multiprecision/cpp_dec_float.hpp",
        "namespace boost { namespace multiprecision { struct cpp_int; struct int128_t; struct cpp_dec_float_50; \
         struct cpp_dec_float_100; template <unsigned> struct cpp_dec_float; template <class> struct number; } }",
    ),
];

/// Functions of this C library that another lacks, or declares only in a header that solutions do not include.
pub const LIBRARY_NAMES: &str = "access alarm clock div dup exp2 free gamma getline index j0 j1 jn kill link \
                                 log2 nice pause pipe random read remove rindex round select signal sleep \
                                 sync time times wait write y0 y1 yn";

pub const EVERYTHING: &str = "bits/stdc++.h";
pub const CPP_EXTENSIONS: &[&str] = &["cpp", "cc", "cxx", "c++", "cp", "C"];
