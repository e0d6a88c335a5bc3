"""C types by short names. `types.pyi` gives mypy their Python equivalents."""

import cython

Int = cython.typedef(cython.Py_ssize_t)
U32 = cython.typedef(cython.uint)
U64 = cython.typedef(cython.ulonglong)
Real = cython.typedef(cython.double)
Bool = cython.typedef(cython.bint)
Literal = cython.typedef(cython.p_const_char)
I32Pointer = cython.typedef(cython.p_int)

U8s = cython.typedef(cython.uchar[::1])
U16s = cython.typedef(cython.ushort[::1])
U32s = cython.typedef(cython.uint[::1])
U64s = cython.typedef(cython.ulonglong[::1])
I16s = cython.typedef(cython.short[::1])
I32s = cython.typedef(cython.int[::1])
I64s = cython.typedef(cython.longlong[::1])
Reals = cython.typedef(cython.double[::1])
Floats = cython.typedef(cython.float[::1])
Ints = cython.typedef(cython.Py_ssize_t[::1])
