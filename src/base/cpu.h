/* The one place where kernels are chosen. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include "wythoff.h"

/* For a body that is compiled into each kernel, or once for each constant that it is given. */
#define ALWAYS_INLINE [[gnu::always_inline]] static inline

#ifdef __x86_64__
#define HAVE_AVX2_KERNELS 1
#define AVX2_KERNEL [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#define CHOOSE_KERNEL(name) (cpu_has_avx2() ? name##_avx2 : name##_portable)
#else
#define CHOOSE_KERNEL(name) (name##_portable)
#endif

/* Whether this CPU has AVX2 and a fast BMI2, and WYTHOFF_CPU allows them. */
bool cpu_has_avx2(void);

/* Refuses a WYTHOFF_CPU that names no path. */
wythoff_status cpu_check_setting(wythoff_error *error);

#endif
