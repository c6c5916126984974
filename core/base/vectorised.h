#pragma once

/// Marks a function whose loops gain from wide registers. It is also compiled for AVX2, and the
/// loader picks the version. That happens before a sanitizer is ready, so they do without.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TOROSCOPE_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define TOROSCOPE_VECTORISED
#endif
